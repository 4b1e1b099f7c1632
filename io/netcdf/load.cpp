#include "throng/io/netcdf/load.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "throng/actors/errors.hpp"

namespace throng::detail {
namespace {

constexpr double usual_batch_values = 1 << 19;
/// A batch holds whole chunks up to this size, so that none is decompressed twice.
constexpr double most_batch_values = 1 << 23;

coordinates batch_sides(const lazy_array& from, const coordinates& tile_sides) {
  const std::size_t last = from.grid().axes.size() - 1;
  coordinates sides = from.grain();
  for (std::size_t axis = last; volume_of(sides) > most_batch_values;) {
    if (sides[axis] == 1) --axis;
    sides[axis] = (sides[axis] + 1) / 2;
  }
  // Where a space's stretch of tiles starts and ends, a deeper batch would take in those of others.
  coordinates limit = box_of(from.sides()).high;
  limit[last] = std::max(1, tile_sides[last] / sides[last]) * sides[last];
  return grown(sides, limit, usual_batch_values);
}

}  // namespace

void load_tiles(world_base& world, const world_shape& shape, const coordinates& tile_sides,
                function_ref<std::uint64_t(const coordinates&)> tile_at, const lazy_array& from,
                function_ref<void(ground&, const array_batch&)> fill) {
  const array_box whole = box_of(from.sides());
  if (grid_shape{shape}.sides != whole.high) {
    throw input_error(fmt::format("{}: {} is {}, but the places are {}", from.grid().file,
                                  from.grid().variable, fmt::join(from.sides(), "x"),
                                  fmt::join(shape.sides, "x")));
  }
  if (world.is_hollow()) return;
  std::vector<double> values;
  for_each_part(whole, batch_sides(from, tile_sides), [&](const array_box& batch) {
    std::vector<block_id> ours;
    array_box needed;
    for_each_part(batch, tile_sides, [&](const array_box& part) {
      const block_id tile = world.block_of_tile(tile_at(part.low));
      if (!world.is_in_this_space(tile)) return;
      needed = ours.empty() ? part : hull_of(needed, part);
      ours.push_back(tile);
    });
    if (ours.empty()) return;
    values.resize(needed.cell_count());
    from.read_into(values, needed);
    world.edit_tiles(ours, [&](ground& tile) { fill(tile, {needed, values}); });
  });
}

}  // namespace throng::detail
