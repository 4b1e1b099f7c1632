#include "throng/io/netcdf/load.hpp"

#include <algorithm>
#include <future>
#include <vector>

#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

constexpr double usual_batch_values = 1 << 19;
/// A batch holds whole chunks up to this size, so that none is decompressed twice.
constexpr double most_batch_values = 1 << 23;
/// With larger chunks, memory may not hold two batches.
constexpr double most_paired_chunk_values = 1 << 21;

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

/// Some of this space's tiles, and the part of the array that they are to get.
struct tile_batch {
  std::vector<block_id> tiles;
  array_box box;
};

std::vector<tile_batch> batches_of_space(const world_base& world, const coordinates& tile_sides,
                                         function_ref<std::uint64_t(const coordinates&)> tile_at,
                                         const lazy_array& from) {
  std::vector<tile_batch> all;
  for_each_part(box_of(from.sides()), batch_sides(from, tile_sides), [&](const array_box& batch) {
    tile_batch ours;
    for_each_part(batch, tile_sides, [&](const array_box& part) {
      const block_id tile = world.block_of_tile(tile_at(part.low));
      if (!world.is_in_this_space(tile)) return;
      ours.box = ours.tiles.empty() ? part : hull_of(ours.box, part);
      ours.tiles.push_back(tile);
    });
    if (!ours.tiles.empty()) all.push_back(std::move(ours));
  });
  return all;
}

}  // namespace

void load_tiles(world_base& world, const world_shape& shape, const coordinates& tile_sides,
                function_ref<std::uint64_t(const coordinates&)> tile_at, const lazy_array& from,
                function_ref<void(ground&, const array_batch&)> fill) {
  if (grid_shape{shape}.sides != box_of(from.sides()).high) {
    throw input_error(fmt::format("{}: {} is {}, but the places are {}", from.grid().file,
                                  from.grid().variable, fmt::join(from.sides(), "x"),
                                  fmt::join(shape.sides, "x")));
  }
  if (world.is_hollow()) return;
  const auto read = [&from](const tile_batch& each, std::vector<double>& values) {
    values.resize(each.box.cell_count());
    from.read_into(values, each.box);
  };
  const auto hand_out = [&](const tile_batch& each, std::span<const double> values) {
    world.edit_tiles(each.tiles, [&](ground& tile) { fill(tile, {each.box, values}); });
  };

  // The library serves one thread at a time, so two take turns: one works on what it has just read,
  // in its own cache, while the other reads. A third would only wait.
  const bool is_paired = from.stored_grain_values() <= most_paired_chunk_values;
  const std::vector<tile_batch> all = batches_of_space(world, tile_sides, tile_at, from);
  std::vector<double> ours;
  std::vector<double> theirs;
  for (auto next = all.begin(); next != all.end(); ++next) {
    std::future<void> helper;
    if (is_paired && next + 1 != all.end()) {
      helper = std::async(std::launch::async, read, std::cref(next[1]), std::ref(theirs));
    }
    read(*next, ours);
    hand_out(*next, ours);
    if (!helper.valid()) continue;
    helper.get();
    hand_out(*++next, theirs);
  }
}

}  // namespace throng::detail
