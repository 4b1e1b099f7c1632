#include <algorithm>

#include <fmt/format.h>

#include "throng/schedulers/parking/pager.hpp"
#include "throng/schedulers/parking/porter.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/memory.hpp"

// Whether the caps are large enough: at the end of set-up, and as the model grows.
namespace throng::detail {
namespace {

/// A block is there twice while it is parked or woken, and may grow in its turn.
constexpr std::uint64_t working_copies = 3;
/// What stays in memory of a parked block.
constexpr std::uint64_t shell_bytes = 2 * sizeof(resident);
/// By how much a model may need more than the cap, rather than end a run that is under way.
constexpr std::uint64_t leeway = std::uint64_t{32} << 20;

[[noreturn]] void refuse_live(std::uint64_t cap, std::uint64_t least, std::string_view why) {
  throw resource_error(fmt::format("max-live {} is too small, as {}: the smallest that works is {}",
                                   cap, why, least));
}

}  // namespace

void pager::note_size(const resident& block) {
  const berth& kept = block.parking;
  most_saved_of_one_ = std::max(most_saved_of_one_, kept.bytes_saved);
  most_bytes_in_one_ = std::max({most_bytes_in_one_, kept.bytes_saved, block.state.footprint()});
  most_actors_in_one_ = std::max(most_actors_in_one_, kept.live);
  const ground_plan* const plan = block.state.identity.plan;
  if (plan != nullptr && plan->is_sequential()) {
    most_in_sequence_ = std::max(most_in_sequence_, kept.live);
  }
}

/// Only saving a block shows what its fields allocate, so that is done if it could matter.
void pager::weigh_fields(std::span<resident* const> blocks) {
  if (max_memory_ == 0) return;
  const std::uint64_t unseen = heap_.beyond(bytes_ + porter_->store().memory());
  if (least_memory() + working_copies * unseen <= max_memory_) return;
  for (resident* block : blocks) {
    if (block->state.away) continue;
    block->parking.bytes_saved = block->state.save_without_mail().bytes.size();
    measure(*block);
  }
}

std::uint64_t pager::least_memory() const {
  return working_copies * most_bytes_in_one_ + shell_bytes * meters_.blocks.read();
}

// A tile may have any number of agents, so from the size of a plain block on, a cap lets one block
// be awake whatever it holds.
pager::least_caps pager::needs(std::span<resident* const> all_blocks) {
  weigh_fields(all_blocks);
  return {.live = std::min<std::uint64_t>(most_actors_in_one_, block_size),
          .live_in_sequence = most_in_sequence_,
          .memory = least_memory()};
}

void pager::require_workable(std::span<const least_caps> all_spaces) const {
  const auto most = [&](auto cap) { return std::ranges::max(all_spaces, {}, cap).*cap; };
  const auto is_under = [](std::uint64_t cap, std::uint64_t least) {
    return cap != 0 && cap < least;
  };
  if (const auto least = most(&least_caps::live_in_sequence); is_under(max_live_, least)) {
    refuse_live(max_live_, least, "a sequential world is awake as a whole");
  }
  if (const auto least = most(&least_caps::live); is_under(max_live_, least)) {
    refuse_live(max_live_, least, "actors wake a block at a time");
  }
  if (const auto least = most(&least_caps::memory); is_under(max_memory_, least)) {
    throw resource_error(
        fmt::format("max-memory is too small to work on one block: the smallest that works is {}",
                    amount_of_memory(static_cast<double>(least))));
  }
}

bool pager::has_outgrown_live() const { return max_live_ != 0 && most_in_sequence_ > max_live_; }

bool pager::has_outgrown_memory() const {
  if (max_memory_ == 0) return false;
  const std::uint64_t needed =
      working_copies * most_saved_of_one_ + shell_bytes * meters_.blocks.read();
  return most_bytes_in_one_ > max_memory_ || needed > max_memory_ + leeway;
}

std::string pager::complaint(std::uint64_t step) const {
  if (has_outgrown_live()) {
    return fmt::format(
        "max-live {} is too small after step {}, as a sequential world is awake as a whole and "
        "may go on growing: it needs at least {}",
        max_live_, step, most_in_sequence_);
  }
  if (!has_outgrown_memory()) return {};
  const auto amount = [](std::uint64_t bytes) {
    return amount_of_memory(static_cast<double>(bytes));
  };
  return fmt::format(
      "max-memory is too small after step {}, as the model has grown (blocks: {}, the largest: {}) "
      "and may go on growing: it needs at least {}",
      step, meters_.blocks.read(), amount(most_bytes_in_one_), amount(least_memory()));
}

}  // namespace throng::detail
