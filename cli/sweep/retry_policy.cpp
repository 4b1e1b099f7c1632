#include "throng/cli/sweep/retry_policy.hpp"

#include <fmt/format.h>

#include "throng/cli/system/console.hpp"
#include "throng/support/memory.hpp"

namespace throng::cli::sweep {

bool retry_policy::goes_again(const worker& hand, const shares& room, Outcome& outcome) {
  switch (outcome.status()) {
    case Outcome::HALTED:
    case Outcome::OVERSTAYED:
      return true;
    case Outcome::CRASHED:
      return suspects_.insert(outcome.run()).second;
    case Outcome::FAILED:
      return starts_afresh(outcome);
    case Outcome::OUTGREW_MEMORY:
    case Outcome::WAS_REFUSED_MEMORY:
      return gets_more_memory(hand, room, outcome);
    default:
      return false;
  }
}

/// No checkpoint is worth the run: it may be damaged, or of an earlier build.
bool retry_policy::starts_afresh(const Outcome& failure) {
  const std::uint64_t run = failure.run();
  const bool blames_checkpoint =
      orders_.resumes(run) && failure.is_bad_input() &&
      failure.error().find(orders_.folders_of(run).options.resume) != std::string::npos;
  if (!blames_checkpoint) return false;
  interject(program_, fmt::format("run {} starts afresh: {}", run, failure.error()));
  orders_.drop_checkpoints(run);
  return true;
}

/// A run gets twice the memory until it has all, and is then paged. After that it has failed.
bool retry_policy::gets_more_memory(const worker& hand, const shares& room, Outcome& outcome) {
  const bool was_refused = outcome.status() == Outcome::WAS_REFUSED_MEMORY;
  const std::uint64_t all = room.bytes_of(room.count());
  if (!hand.is_paged) {
    const std::uint64_t given = was_refused ? all : room.bytes_of(hand.shares_taken);
    needs_.note_shortage(outcome.run(), given, given == all);
    return true;
  }
  outcome.set_status(Outcome::FAILED);
  if (!was_refused) {
    outcome.set_error(fmt::format("even when paged, it needs more than the {} that a run may have",
                                  detail::amount_of_memory(static_cast<double>(all))));
  }
  return false;
}

}  // namespace throng::cli::sweep
