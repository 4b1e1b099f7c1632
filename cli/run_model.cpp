#include "throng/cli/run_model.hpp"

#include <cstdio>

#include "throng/cli/console.hpp"
#include "throng/cli/meters.hpp"
#include "throng/cli/output_folder.hpp"
#include "throng/cli/progress.hpp"
#include "throng/cli/report.hpp"
#include "throng/cli/request.hpp"
#include "throng/cli/signals.hpp"

namespace throng::cli {
namespace {

simulation build(const named_model& model, const request& asked) try {
  simulation built(model.build, asked.options);
  check_parameter_names(built.description());
  return built;
} catch (const unknown_parameter& error) {
  throw input_error(explain(error, asked));
}

/// Returns the seconds taken.
double advance(simulation& sim, std::optional<std::uint64_t> steps) {
  const std::jthread progress = show_progress(sim, steps);
  const stopwatch elapsed;
  if (steps) {
    sim.do_all(*steps);
  } else {
    sim.run_until_quiet();
  }
  return elapsed.seconds();
}

void erase_progress_for_good() {
  if (!has_status_line()) return;
  ::flockfile(stderr);  // Never unlocked, so that no frame is drawn before the process ends.
  show_status("");
}

report carry_out(const named_model& model, request asked) {
  output_folder folder;
  const exit_on_signal interruption([&folder] {
    folder.release();
    erase_progress_for_good();
  });
  if (asked.out) folder.claim(*asked.out, asked.overwrite);

  const stopwatch setup;
  simulation sim = build(model, asked);
  const double setup_seconds = setup.seconds();
  if (asked.out) folder.check_room_for(sim.output_names());

  asked.options = sim.options();
  if (!asked.steps) asked.steps = sim.description().default_steps;
  const double run_seconds = advance(sim, asked.steps);

  report run{.model = model.name,
             .in_force = asked,
             .description = sim.description(),
             .steps = sim.step(),
             .counts = sim.totals(),
             .digest = sim.digest(),
             .results = sim.results(),
             .output_names = sim.output_names(),
             .setup_seconds = setup_seconds,
             .run_seconds = run_seconds};
  if (asked.out) {
    folder.publish([&sim](const std::filesystem::path& aside) { sim.write_outputs(aside); },
                   manifest_text(run));
  }
  run.peak_rss_bytes = peak_rss_bytes();
  return run;
}

}  // namespace

std::string run_model(const named_model& model, std::span<const std::string_view> flag_words) {
  const request asked = read_request(flag_words);
  const report run = carry_out(model, asked);
  return asked.json ? json_text(run) : summary_text(run);
}

}  // namespace throng::cli
