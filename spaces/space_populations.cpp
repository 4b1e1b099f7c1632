#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/spaces/space.hpp"
#include "throng/support/memory.hpp"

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
  if (rules_.is_all_active(rules_.space)) stage_.require_active(count / space_count());
  require_memory(static_cast<double>(count), static_cast<double>(type.size),
                 fmt::format("{} actors of {}", count, type.name()));
}

void space::require_memory(double count, double bytes_each, std::string_view what) const {
  const bool parks = (options().max_live != 0 && !rules_.admits()) || options().max_memory != 0;
  constexpr double when_parked = double{sizeof(resident)} / block_size;
  detail::require_memory(count * (parks ? when_parked : bytes_each) / space_count(), what);
}

/// Takes a lease for every block, as all spaces must, and makes those that are ours.
void space::fill_blocks(block_id first, std::uint64_t count, const grid_layout* grid,
                        const ground_plan* plan, const std::function<block(block_id)>& make,
                        const block_filler& fill) {
  stage_.map().spread(first, count, grid, plan);
  std::vector<resident*> ours;
  for (block_id id = first; id != first + count; ++id) {
    const id_lease lease = stage_.ids().lease();
    if (!stage_.owns(id)) continue;
    block empty = make(id);
    empty.identity.active = rules_.is_all_active(rules_.space);
    empty.births.lease = lease;
    empty.unstarted = plan == nullptr;
    ours.push_back(&stage_.add(std::move(empty)));
  }
  stage_.parking().hold_each(crew_, ours, access::write,
                             [&](resident& each, unsigned) { fill(each.state); });
  for (resident* each : ours) {
    stage_.counts().actors += each->state.population();
    if (plan == nullptr) stage_.wake_at(*each, 0);
  }
  if (door() != nullptr && plan == nullptr) door()->screen_blocks(ours);
}

cohort space::populate(const behavior_type& type, std::uint64_t count, std::uint64_t per_block,
                       const cohort_filler& fill) {
  const cohort passive{0, block_bits_for(count, per_block), count};
  cohort made{0, is_any_active() ? 0 : passive.block_bits, count};
  if (hollow_) return made;
  require_room(type, count);
  made.first_block = stage_.ids().take(made.block_count());

  const std::uint64_t salt = take_salt();
  const auto first_in = [&](block_id id) { return (id - made.first_block) << made.block_bits; };
  const auto size_of = [&](block_id id) {
    return static_cast<slot_id>(std::min(first_in(id + 1), count) - first_in(id));
  };
  const auto make = [&](block_id id) -> block {
    return {.identity = {.id = id, .chance_origin = salt + passive.at(first_in(id)).bits},
            .births = rules_.is_all_active(rules_.space) ? nursery{} : nursery::after(size_of(id))};
  };
  fill_blocks(made.first_block, made.block_count(), nullptr, nullptr, make, [&](block& each) {
    const block_id id = each.identity.id;
    void* actors = each.actors.add(type, 0, size_of(id));
    if (fill) fill(actors, made, first_in(id), size_of(id));
  });
  return made;
}

const grid_layout& space::populate_grid(const behavior_type& type, const world_shape& shape,
                                        neighborhood around, std::uint64_t per_block,
                                        const row_filler& fill) {
  const unsigned tile_bits = block_bits_for(0, per_block == 0 ? block_size : per_block) / 2;
  const grid_layout passive{shape, around, tile_bits, 0};
  const grid_layout& grid =
      grids_.emplace_back(shape, around, is_any_active() ? 0 : tile_bits, stage_.ids().peek());
  if (hollow_) return grid;
  require_room(type, grid.size().area());
  stage_.ids().take(grid.tile_count());

  const std::uint64_t salt = take_salt();
  const auto make = [&](block_id id) -> block {
    const grid_tile area = grid.tile_of(id);
    const address corner = passive.address_at(area.origin.x, area.origin.y);
    return {{.id = id, .chance_origin = salt + corner.bits, .area = area}};
  };
  fill_blocks(grid.first_block(), grid.tile_count(), &grid, nullptr, make, [&](block& each) {
    const grid_tile& area = each.identity.area;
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

block_range space::take_blocks(std::uint64_t count) {
  const block_id first = hollow_ ? 0 : stage_.ids().take(count);
  return {first, first + count};
}

void space::lay_tiles(const ground_plan& plan, block_range tiles,
                      function_ref<void(std::uint64_t, roster&)> fill) {
  if (relay_) throw input_error("Places and Agents need the step clock, not the real one");
  if (hollow_) return;
  const block_id first = tiles.first;
  const std::uint64_t count = tiles.end - first;
  if (rules_.is_all_active(rules_.space)) stage_.require_active(count / space_count());
  const auto make = [&](block_id id) -> block { return {{.id = id, .plan = &plan}}; };
  fill_blocks(first, count, nullptr, &plan, make, [&](block& each) {
    fill(each.identity.id - first, each.actors);
    if (const occupant place = each.actors.in_slot(0)) {
      each.clocks.join_beat(place.type->period, 0, each.actors.slot_count());
    }
    each.lay_ground();
  });
}

}  // namespace throng::detail
