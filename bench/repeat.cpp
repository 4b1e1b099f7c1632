// Times a model through the library as `loops` times its own: the median of several seeds
// in one process, set-up included.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "bench/features/features.hpp"
#include "examples/models.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::vector<throng::named_model> models;
  for (const auto some : {examples::bundled_models(), features::models()}) {
    models.insert(models.end(), some.begin(), some.end());
  }
  const auto model = words.size() < 3
                         ? models.end()
                         : std::ranges::find(models, words[1], &throng::named_model::name);
  if (model == models.end()) {
    std::fputs("usage: repeat RUNS MODEL STEPS [PARAMETER=VALUE...]\n", stderr);
    return 2;
  }
  throng::settings options{.threads = 1};
  for (const std::string& word : std::span{words}.subspan(3)) {
    const std::size_t equals = word.find('=');
    options.arguments.push_back({word.substr(0, equals), word.substr(equals + 1)});
  }

  std::vector<double> seconds;
  for (; options.seed != std::max(std::stoull(words[0]), 1ULL); ++options.seed) {
    const auto start = std::chrono::steady_clock::now();
    throng::simulation{model->build, options}.do_all(std::stoull(words[2]));
    seconds.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(seconds);
  std::printf("{\"seconds\": %.6f}\n", seconds[seconds.size() / 2]);
}
