#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "throng/actors/memory.hpp"
#include "throng/spaces/space.hpp"

// How populations fall into blocks depends on the model alone. Active threading is the exception,
// with a block for each actor, and even then an actor draws the numbers that it would have drawn.

namespace throng::detail {
namespace {

unsigned floor_log2(std::uint64_t number) {
  return static_cast<unsigned>(std::bit_width(number)) - 1;
}

/// Large blocks make the longest batches; a small cohort is cut finer, to give each core some.
unsigned block_bits_for(std::uint64_t count, std::uint64_t per_block) {
  if (per_block == 0) per_block = std::max<std::uint64_t>(count / 8, 1024);
  return floor_log2(std::min<std::uint64_t>(per_block, block_size));
}

}  // namespace

void space::require_room(const behavior_type& type, std::uint64_t count) const {
  if (all_active()) stage_.require_active(count);
  require_memory(static_cast<double>(count) * static_cast<double>(type.size),
                 fmt::format("{} actors of {}", count, type.name()));
}

void space::fill_blocks(std::span<resident* const> blocks, const block_filler& fill) {
  crew_.for_each(blocks.size(), [&](std::size_t index, unsigned) { fill(blocks[index]->state); });
  for (resident* each : blocks) {
    each->state.unstarted = true;
    stage_.counts().actors += each->state.actors.size();
    stage_.wake_by(*each, 0);
  }
}

cohort space::populate(const behavior_type& type, std::uint64_t count, std::uint64_t per_block,
                       const cohort_filler& fill) {
  const cohort passive{0, block_bits_for(count, per_block), count};
  cohort made{0, all_active() ? 0 : passive.block_bits, count};
  if (hollow_) return made;
  require_room(type, count);
  made.first_block = stage_.ids().take(made.block_count());

  const std::uint64_t salt = mix(++populations_);
  const std::uint64_t full = std::uint64_t{1} << made.block_bits;
  const auto size_from = [&](std::uint64_t first) {
    return static_cast<slot_id>(std::min(full, count - first));
  };
  std::vector<resident*> blocks;
  for (std::uint64_t first = 0; first < count; first += full) {
    blocks.push_back(
        &stage_.add({block_of(made.at(first)), all_active(), salt + passive.at(first).bits},
                    all_active() ? nursery{} : nursery::after(size_from(first))));
  }
  fill_blocks(blocks, [&](block& each) {
    const std::uint64_t first = (each.identity.id - made.first_block) * full;
    void* actors = each.actors.add(type, 0, size_from(first));
    if (fill) fill(actors, made, first, size_from(first));
  });
  return made;
}

const grid_layout& space::populate_grid(const behavior_type& type, grid_shape shape,
                                        neighborhood around, std::uint64_t per_block,
                                        const row_filler& fill) {
  const unsigned tile_bits = block_bits_for(0, per_block == 0 ? block_size : per_block) / 2;
  const grid_layout passive{shape, around, tile_bits, 0};
  const grid_layout& grid =
      grids_.emplace_back(shape, around, all_active() ? 0 : tile_bits, stage_.ids().peek());
  if (hollow_) return grid;
  require_room(type, shape.size.area());
  stage_.ids().take(grid.tile_count());

  const std::uint64_t salt = mix(++populations_);
  std::vector<resident*> blocks;
  for (std::uint64_t index = 0; index < grid.tile_count(); ++index) {
    const block_id id = grid.first_block() + index;
    const tile area = grid.tile_of(id);
    const address corner = passive.address_at(area.origin.x, area.origin.y);
    blocks.push_back(&stage_.add({id, all_active(), salt + corner.bits, area}, {}));
  }
  fill_blocks(blocks, [&](block& each) {
    const tile& area = each.identity.area;
    const auto width = static_cast<std::size_t>(area.size.width);
    auto* row =
        static_cast<std::byte*>(each.actors.add(type, 0, static_cast<slot_id>(area.size.area())));
    if (!fill) return;
    for (std::int32_t y = 0; y < area.size.height; ++y, row += width * type.size) {
      fill(row, {area.origin.x, area.origin.y + y}, width);
    }
  });
  return grid;
}

}  // namespace throng::detail
