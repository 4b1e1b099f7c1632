#include "throng/cli/session/session.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "throng/cli/output/progress.hpp"
#include "throng/cli/output/scribe.hpp"
#include "throng/cli/request/blame.hpp"
#include "throng/cli/request/checks.hpp"
#include "throng/cli/request/fingerprints.hpp"
#include "throng/cli/session/checkpointer.hpp"
#include "throng/cli/session/resumption.hpp"

namespace throng::cli {

session::session(const named_model& model, const request& asked, settings options, role& part,
                 output_folder& folder)
    : model_(model),
      part_(part),
      folder_(folder),
      sim_(build(asked, std::move(options))),
      run_{.model = model.name,
           .in_force = asked,
           .description = sim_.description(),
           .setup_seconds = setup_.seconds()} {}

simulation session::build(const request& asked, settings options) try {
  options.resume = part_.folders().stand_in(options.resume);
  options.on_resume = [this](const checkpoint_info& saved) {
    require_same_model(saved, model_word());
    resumed_ = saved;
  };
  simulation built(model_.build, std::move(options));
  check_parameter_names(built.description());
  return built;
} catch (const unknown_parameter& error) {
  throw input_error(explain(error, asked));
} catch (const resource_error&) {
  throw;
} catch (const input_error& error) {
  throw input_error(explain(error, asked));
}

void session::prepare() {
  if (std::exchange(is_prepared_, true)) return;
  run_.in_force = filled_in(run_.in_force);
  if (resumed_) {
    run_.resumed_from = resumed_->step;
    run_.branched_at = branch_steps(*resumed_);
  }
  if (part_.is_first()) check();
}

report session::run(const std::stop_token& halt, view::viewer* watcher) {
  prepare();
  advance(halt, watcher);
  sum_up();
  if (part_.is_first() && run_.in_force.out) {
    folder_.publish([this](const std::filesystem::path& aside) { sim_.write_outputs(aside); },
                    manifest_text(run_));
    part_.folders().settle();
  }
  return run_;
}

request session::filled_in(request asked) const {
  if (resumed_) asked = resumed_request(asked, *resumed_, sim_);
  asked.options.threads = sim_.options().threads;
  const std::optional<std::uint64_t> usual = sim_.description().default_steps;
  if (!asked.steps && usual) asked.steps = std::max(*usual, sim_.step());
  if (!asked.steps) sim_.require_an_end();
  return asked;
}

void session::check() {
  const request& asked = run_.in_force;
  check_records(asked, sim_);
  // Resuming depends on the hashes, while a manifest only records them.
  const bool guards_resuming = (asked.checkpoint || resumed_) && !asked.are_inputs_checked;
  if (asked.out || guards_resuming) {
    run_.inputs = input_hashes(run_.description, asked.options.arguments,
                               guards_resuming ? large_lists::hash_whole : large_lists::sample);
  }
  if (!resumed_) return;
  require_same_inputs(*resumed_, run_.inputs);
  for (const std::string& damage : resumed_->passed_over) {
    part_.say(
        fmt::format("{}; going on from step {}", part_.folders().as_typed(damage), resumed_->step));
  }
}

void session::advance(const std::stop_token& halt, view::viewer* watcher) {
  const request& asked = run_.in_force;
  // A run is refused, if at all, before it removes an earlier one's files.
  checkpointer checkpoints(sim_, asked, part_);
  const std::optional<bookmark> earlier = prepare_output();
  part_.report_milestone(notice::under_way);
  part_.folders().settle();

  const checkpoint_notes notes = notes_on(run_, model_word());
  const std::jthread progress =
      show_progress(sim_, asked.steps, part_.is_first() ? part_.status_line() : nullptr);
  const std::stop_callback on_halt(halt, [this] { sim_.stop(); });
  const stopwatch elapsed;
  scribe records(sim_, part_.is_first() ? asked.out : std::nullopt, part_.folders(), asked.records,
                 earlier);
  const std::function<void()> between_steps = checkpoints.periodic(records, notes);
  const auto take = [&](std::optional<std::uint64_t> steps) {
    records.advance(steps, between_steps);
  };
  view::viewer::passage gone;
  try {
    if (watcher != nullptr) {
      gone = watcher->accompany(sim_, asked.steps, take, halt);
    } else {
      take(asked.steps ? std::optional{*asked.steps - sim_.step()} : std::nullopt);
      gone.is_halted = sim_.was_stopped();
    }
  } catch (const resource_error&) {
    // A run that has outgrown its cap is still sound. Any other throws its failure again.
    checkpoints.write(records, notes);
    sim_.is_true_anywhere(true);  // None leaves while space 0 is still sending the checkpoint.
    throw;
  }
  const bool is_halted = gone.is_halted && sim_.step() != asked.steps;
  is_halted ? checkpoints.write(records, notes) : checkpoints.write_at_end(records, notes);
  run_.output_names = records.finish();
  run_.run_seconds = elapsed.seconds() - gone.seconds_at_rest;
  if (is_halted) {
    sim_.is_true_anywhere(true);  // None leaves while space 0 is still sending the checkpoint.
    throw halted(fmt::format("stopped after step {}", sim_.step()));
  }
}

void session::sum_up() {
  std::ranges::move(sim_.output_names(), std::back_inserter(run_.output_names));
  run_.steps = sim_.step();
  run_.counts = sim_.totals();
  run_.digest = sim_.digest();
  run_.results = sim_.results();
  run_.spaces = sim_.options().links ? sim_.options().links->size() : 1;
  run_.per_space = sim_.per_space();
}

std::string_view session::model_word() const {
  return model_.name == part_.program() ? std::string_view{} : model_.name;
}

}  // namespace throng::cli
