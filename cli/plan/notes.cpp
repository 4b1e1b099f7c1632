#include <fmt/format.h>

#include "throng/cli/plan/ladder.hpp"
#include "throng/cli/plan/plan.hpp"
#include "throng/cli/plan/sample_flags.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/support/memory.hpp"

namespace throng::cli::planning {
namespace {

void note_reach(const prediction& predicted, std::vector<std::string>& notes) {
  const sample& top = predicted.largest();
  const double longest =
      predicted.measured.by_steps.empty() ? top.steps : predicted.measured.by_steps.back().steps;
  if (top.asked.share < 1) {
    notes.push_back(fmt::format("Size is extrapolated, to {:.{}f} times the largest sample.",
                                1 / top.asked.share, top.asked.share > 0.2 ? 1 : 0));
  } else {
    notes.emplace_back("Size is measured: the largest sample is as large as the run.");
  }
  if (top.has_ended() && top.asked.share < 1) {
    notes.emplace_back(
        "The model ends by itself, so its steps are extrapolated from the samples'.");
  } else if (predicted.whole.steps() > top.steps) {
    notes.push_back(
        fmt::format("Steps are extrapolated: the largest sample ran {:.0f} and the longest {:.0f}.",
                    top.steps, longest));
  }
  if (predicted.whole.drift() != 1) {
    notes.push_back(
        fmt::format("Steps change as the run goes on, to {:.2g} times the first ones' "
                    "cost on average, so the time is rough.",
                    predicted.whole.drift()));
  }
  if (predicted.whole.guesses_growth()) {
    notes.emplace_back("Memory grew until the longest sample ended, so its peak is rough.");
  }
  // Runs of some milliseconds differ as much on an idle machine.
  if (top.time_spread > 0.25 && top.time_spread * top.wall_seconds > 0.03) {
    notes.push_back(
        fmt::format("Repeats of the largest sample differed by {:.0f}%, so times are rough; is "
                    "this machine busy?",
                    100 * top.time_spread));
  }
  if (top.peak_bytes < cache_bytes && predicted.whole.here().peak_bytes > 2 * cache_bytes) {
    notes.emplace_back(
        "The samples fit in the processor's cache and the run will not, so it may be "
        "slower; allow larger samples to tell.");
  }
}

void note_other_machines(const prediction& predicted, const plan_request& asked,
                         std::vector<std::string>& notes) {
  const survey& measured = predicted.measured;
  notes.push_back(
      measured.by_threads.empty()
          ? "The gain from threads could not be measured here, so none is assumed."
          : fmt::format("The gain from threads is extrapolated from 1 and {}, for cores as fast as "
                        "these.",
                        measured.by_threads.on_several.back().threads));
  if (asked.max_machines == 1) return;
  notes.push_back(
      measured.by_spaces.empty()
          ? "No sample in two spaces came to an end, so only single machines are considered."
          : fmt::format("Clusters are extrapolated from 1 and 2 spaces, for links of {:g} Gbit/s "
                        "and {:g} ms.",
                        asked.link.bytes_per_second * 8e-9, asked.link.delay_seconds * 1e3));
}

}  // namespace

std::vector<std::string> notes_on(const prediction& predicted, const plan_request& asked) {
  std::vector<std::string> notes;
  note_reach(predicted, notes);
  if (asked.catalog) note_other_machines(predicted, asked, notes);
  if (const auto flags = unsampled_flags(asked.run); !flags.empty()) {
    notes.push_back(fmt::format("The samples ran without {}.", joined(flags, ", ")));
  }
  const double needed = predicted.whole.here().peak_bytes * predicted.largest().spaces;
  if (const double room = detail::available_memory(); needed > room) {
    notes.push_back(
        fmt::format("The run does not fit this machine, where {} is free; see --max-memory.",
                    detail::amount_of_memory(room)));
  }
  return notes;
}

}  // namespace throng::cli::planning
