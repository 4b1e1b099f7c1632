#include <set>

#include "throng/actors/damage.hpp"
#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/spaces/checkpoints/archivist.hpp"

// Those who wait to be admitted. Each space's queue is saved in order, a part at a time.
// On resuming, each entrant joins the queue of the space that has its block.
namespace throng::detail {
namespace {

/// They may be in no block yet, and must be checked on resuming all the same.
std::vector<const state_type*> behaviors_in(std::span<const std::byte> part) {
  std::set<type_id> seen;
  std::vector<const state_type*> types;
  for (byte_reader in{part.data(), part.size()}; in.left != 0;) {
    const auto each = decoded<entrant>(in);
    if (each.is_agent() || !seen.insert(each.behavior).second) continue;
    types.push_back(type_with_id(each.behavior));
  }
  return types;
}

}  // namespace

void archivist::save_queue(part_taker take) {
  const doorkeeper* const door = home_.door();
  for (std::size_t nth = 0; door != nullptr && nth != door->part_count(); ++nth) {
    block_image part{door->part(nth), {}};
    part.types = behaviors_in(part.bytes.view());
    take({part_label::queue}, part);
  }
}

void archivist::deal_out_entrants(std::span<const std::byte> part) {
  std::vector<block_image> by_space(home_.space_count());
  for (byte_reader in{part.data(), part.size()}; in.left != 0;) {
    const auto each = decoded<entrant>(in);
    require_intact(each.block < block_id_limit);
    by_space[home_.stage_.map().owner(each.block)].put(each);
  }
  for (unsigned space = 0; space != by_space.size(); ++space) {
    deal_to(space, {part_label::queue}, by_space[space]);
  }
}

void archivist::queue_entrants(std::span<const std::byte> part) {
  require_intact(home_.door() != nullptr);
  for (byte_reader in{part.data(), part.size()}; in.left != 0;) {
    home_.door()->restore(decoded<entrant>(in));
  }
}

}  // namespace throng::detail
