#include <csignal>
#include <stdexcept>

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "throng/cli/run.hpp"

namespace throng::cli::test {
namespace {

void empty_model(model&) {}

int run_mine(const model_function& build, const words& arguments) {
  std::vector<const char*> argv{"bin/mine"};
  for (const std::string& word : arguments) argv.push_back(word.c_str());
  return run(build, static_cast<int>(argv.size()), argv.data());
}

TEST_CASE("a program with one model runs it with or without the word run") {
  for (const words& command : {words{}, words{"run"}}) {
    const scratch_folder folder;
    CHECK(run_mine(empty_model, command + words{"--steps", "3", "--out", folder.path()}) == 0);
    check_mentions(folder.read("manifest.json"), {R"("model": "mine")", R"("steps": 3)"});
  }
  CHECK(run_mine(empty_model, {"list"}) == 0);
  CHECK(run_mine(empty_model, {"rnu"}) == 2);
}

TEST_CASE("the exit status tells bad input from a failed run") {
  CHECK(run_mine([](model&) { throw input_error("expected by the test"); }, {}) == 2);
  CHECK(run_mine([](model&) { throw std::bad_alloc(); }, {}) == 2);
  CHECK(run_mine([](model&) { throw std::logic_error("expected by the test"); }, {}) == 1);
}

TEST_CASE("a model that throws without its arguments can have checkpoints") {
  const auto needy = [](model& m) {
    if (m.parameter("count", 0, "how many") == 0) throw std::runtime_error("no count");
  };
  const scratch_folder saved;
  CHECK(run_mine(needy, {"--count=2", "--checkpoint", saved.path()}) == 0);
}

TEST_CASE("the program gets its signal handlers back") {
  const auto former = std::signal(SIGUSR1, SIG_IGN);
  CHECK(run_mine(empty_model, {"--json"}) == 0);
  CHECK((std::signal(SIGUSR1, former) == SIG_IGN));
}

}  // namespace
}  // namespace throng::cli::test
