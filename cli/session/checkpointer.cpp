#include "throng/cli/session/checkpointer.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "throng/cli/output/checkpoint_claim.hpp"

namespace throng::cli {

checkpointer::checkpointer(const simulation& run, const request& in_force, role& part)
    : run_(run), asked_(in_force), part_(part) {
  if (asked_.checkpoint && part.is_first() && !asked_.saving.is_precaution) claim_folder();
}

void checkpointer::claim_folder() {
  const std::filesystem::path folder = part_.folders().stand_in(*asked_.checkpoint);
  claim_checkpoint_folder(folder, lock_);
  if (asked_.overwrite || !run_.is_another_runs(folder)) return;
  const bool resumes = !asked_.options.resume.empty();
  throw input_error(fmt::format(
      "{} already holds {}checkpoints; {}choose another --checkpoint, or add --overwrite",
      folder.string(), resumes ? "another run's " : "",
      resumes ? "" : "go on from them with --resume, "));
}

std::function<void()> checkpointer::periodic(scribe& records, const checkpoint_notes& notes) {
  if (!asked_.checkpoint || (!asked_.saving.every_steps && !due_at_seconds_)) return {};
  return [&] {
    if (is_due())
      asked_.saving.is_precaution ? write_in_passing(records, notes) : write(records, notes);
  };
}

bool checkpointer::is_due() const {
  if (has_given_up_) return false;
  if (const std::optional<std::uint64_t> period = asked_.saving.every_steps) {
    return run_.step() / *period > written_at_.value_or(first_step_) / *period;
  }
  return elapsed_.seconds() >= due_at_seconds_;
}

void checkpointer::write_in_passing(scribe& records, const checkpoint_notes& notes) try {
  constexpr double most_share_of_time = 0.02;
  const stopwatch cost;
  write(records, notes);
  due_at_seconds_ = elapsed_.seconds() + std::max(asked_.saving.every_seconds.value_or(0),
                                                  cost.seconds() / most_share_of_time);
} catch (const std::exception& error) {
  // It is the run's result that is wanted.
  has_given_up_ = true;
  part_.say(part_.folders().as_typed(error.what()) + "; the run goes on without checkpoints");
}

void checkpointer::write_at_end(scribe& records, const checkpoint_notes& notes) {
  if (!asked_.saving.is_precaution) write(records, notes);
}

void checkpointer::write(scribe& records, checkpoint_notes notes) {
  if (!asked_.checkpoint || written_at_ == run_.step()) return;
  if (part_.is_first() && !lock_) claim_folder();
  if (const std::optional<bookmark> mark = records.secure()) mark->add_to(notes);
  run_.write_checkpoint(part_.folders().stand_in(*asked_.checkpoint),
                        {std::move(notes), asked_.overwrite});
  part_.folders().settle();
  if (!written_at_) part_.report_milestone(notice::checkpointed);
  written_at_ = run_.step();
}

}  // namespace throng::cli
