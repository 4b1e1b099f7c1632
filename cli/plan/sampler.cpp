#include "throng/cli/plan/sampler.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "throng/cli/plan/curves.hpp"
#include "throng/cli/plan/sample_flags.hpp"
#include "throng/cli/plan/sample_report.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/system/console.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/support/memory.hpp"

namespace throng::cli::planning {
namespace {

void show_sampling(std::string_view text) {
  if (has_status_line()) show_status(text);
}

sample median_of(std::span<const sample> runs) {
  sample middle = runs.front();
  middle.repeats = static_cast<unsigned>(runs.size());
  for (double sample::* figure :
       {&sample::peak_bytes, &sample::setup_seconds, &sample::run_seconds, &sample::wall_seconds}) {
    std::vector<double> values;
    for (const sample& each : runs) values.push_back(each.*figure);
    middle.*figure = median(values);
  }
  const auto [fastest, slowest] = std::ranges::minmax_element(runs, {}, &sample::wall_seconds);
  middle.time_spread = (slowest->wall_seconds - fastest->wall_seconds) / middle.wall_seconds;
  return middle;
}

}  // namespace

std::string sizes_text(const trial& shown) {
  std::vector<std::string> words;
  for (const argument& size : shown.sizes) {
    // The origin of a size is how a person would know it, where its value is a scratch file.
    const std::string& value = size.origin.empty() ? size.value : size.origin;
    if (!value.empty()) words.push_back(fmt::format("--{} {}", size.name, value));
  }
  return words.empty() ? "the whole size" : joined(words, " ");
}

void sample_failure::raise() const {
  const std::string text =
      asked.sizes.empty() && fault.status == bad_input
          ? fault.cause
          : fmt::format("the model failed in a sample with {}: {}", sizes_text(asked), fault.cause);
  throw_as_error({fault.status, text});
}

sampler::sampler(std::string model_word, model_description model, const plan_request& asked)
    : model_word_(std::move(model_word)),
      model_(std::move(model)),
      asked_(asked),
      limits_(asked.limits),
      interruption_([this] {
        std::error_code ignored;
        std::filesystem::remove_all(scratch(), ignored);
        show_sampling("");
      }) {
  limits_.bytes = std::min(limits_.bytes, detail::available_memory() / 2);
}

sampler::~sampler() { show_sampling(""); }

std::optional<sample> sampler::take(const trial& wanted, double seconds) {
  seconds = std::min(seconds, seconds_left());
  if (seconds <= 0) return std::nullopt;
  show_sampling(fmt::format("sampling, {:.0f} s left: {}", seconds_left(), sizes_text(wanted)));
  std::vector<std::string> command{"sample", "run"};
  if (!model_word_.empty()) command.push_back(model_word_);
  for (const argument& each : sample_arguments(run(), wanted, scratch())) {
    command.push_back(fmt::format("--{}={}", each.name, each.value));
  }
  command.emplace_back("--json");

  const process_end end = run_bounded(std::move(command), seconds, limits_.bytes);
  seconds_spent_ += end.seconds;
  if (!end.status) return std::nullopt;
  if (auto taken = read_sample(end, wanted)) return taken;
  failure fault = read_failure(end);
  blame_argument(fault.cause, wanted);
  throw sample_failure{std::move(fault), wanted};
}

void sampler::blame_argument(std::string_view cause, const trial& wanted) const {
  for (const argument& given : run().options.arguments) {
    const std::string lead = fmt::format("--{}: ", given.name);
    if (!cause.starts_with(lead) || last_named(wanted.sizes, given.name) != nullptr) continue;
    cause.remove_prefix(lead.size());
    if (cause.starts_with("unknown flag")) reject_unknown(given, run(), model_);
    throw input_error(fmt::format("{}: {}", last_named(run().given, given.name)->origin, cause));
  }
}

std::vector<sample> sampler::measure(std::span<const trial> trials, double seconds) {
  // Brief runs are the noisiest, and cost little to repeat.
  constexpr double brief_seconds = 2;
  const double start = seconds_spent_;
  const auto spent = [&] { return seconds_spent_ - start; };
  std::vector<std::vector<sample>> runs(trials.size());
  for (int rounds = 0; rounds < (spent() < brief_seconds ? 5 : 3); ++rounds) {
    if (rounds > 0 && spent() * (rounds + 1) / rounds > seconds) break;
    for (std::size_t index = 0; index < trials.size(); ++index) {
      // The first round may run over, since all else rests on it.
      const auto taken = take(trials[index], (rounds == 0 ? 1.5 : 1) * seconds - spent());
      if (taken) runs[index].push_back(*taken);
      if (runs[index].empty()) return {};
    }
  }
  std::vector<sample> medians;
  for (const std::vector<sample>& repeats : runs) medians.push_back(median_of(repeats));
  return medians;
}

}  // namespace throng::cli::planning
