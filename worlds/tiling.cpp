#include "throng/worlds/tiling.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng::detail {

template <class Position>
tiling<Position>::tiling(const grid_shape& grid, std::uint64_t cells_per_tile, bool long_rows)
    : grid_(grid) {
  const auto side_of = [this](std::size_t axis) {
    return std::min<std::uint64_t>(std::uint64_t{1} << bits_[axis],
                                   static_cast<std::uint64_t>(grid_.sides[axis]));
  };
  const auto claim_of = [&](std::size_t axis) {
    return bits_[axis] + (long_rows && axis != 0 ? 2 : 0);
  };
  for (std::uint64_t cells = 1;;) {
    std::size_t shortest = grid.rank;
    for (std::size_t axis = 0; axis != grid.rank; ++axis) {
      if (std::cmp_equal(side_of(axis), grid.sides[axis])) continue;
      if (shortest == grid.rank || claim_of(axis) < claim_of(shortest)) shortest = axis;
    }
    if (shortest == grid.rank) break;
    cells /= side_of(shortest);
    ++bits_[shortest];
    cells *= side_of(shortest);
    if (cells <= cells_per_tile) continue;
    --bits_[shortest];
    break;
  }
  for (std::size_t axis = 0; axis != axes_of<Position>; ++axis) {
    tiles_along_[axis] = static_cast<std::uint64_t>((grid.sides[axis] - 1) >> bits_[axis]) + 1;
    count_ *= tiles_along_[axis];
  }
}

template <class Position>
area<Position> tiling<Position>::bounds_of(std::uint64_t tile) const {
  Position low;
  Position high;
  for (std::size_t axis = 0; axis != axes_of<Position>; ++axis) {
    if (axis < grid_.rank) {
      low[axis] = static_cast<std::int32_t>(tile % tiles_along_[axis] << bits_[axis]);
      tile /= tiles_along_[axis];
    }
    high[axis] = low[axis] + std::min(1 << bits_[axis], grid_.sides[axis] - low[axis]);
  }
  return area<Position>::between(low, high);
}

template <class Position>
Position tiling<Position>::margin_for(double distance) const {
  Position margin;
  for (std::size_t axis = 0; axis != grid_.rank; ++axis) {
    const std::int32_t farthest = grid_.wraps ? grid_.sides[axis] / 2 : grid_.sides[axis] - 1;
    margin[axis] = static_cast<std::int32_t>(std::min<double>(distance, farthest));
  }
  return margin;
}

template <class Position>
area<Position> tiling<Position>::frame_of(std::uint64_t tile, const Position& margin) const {
  area<Position> frame = bounds_of(tile);
  double cells = 1;
  for (std::size_t axis = 0; axis != grid_.rank; ++axis) {
    const std::int32_t wanted = margin[axis];
    const std::int32_t before = frame.low[axis];
    const std::int32_t after = grid_.sides[axis] - frame.high[axis];
    frame.low[axis] -= grid_.wraps ? wanted : std::min(wanted, before);
    frame.high[axis] += grid_.wraps ? wanted : std::min(wanted, after);
    cells *= frame.side(axis);
  }
  if (cells > grid_shape::max_side) {
    throw resource_error(
        fmt::format("a tile would see {:.0f} places, and the limit is 2^30: look less far", cells));
  }
  return area<Position>::between(frame.low, frame.high);
}

template <class Position>
void tiling<Position>::for_each_overlap(const area<Position>& box, const Position& margin,
                                        function_ref<void(const overlap&)> visit) const {
  list_overlaps(box, margin, grid_.rank, {0, box, {}}, visit);
}

/// Chooses a tile along the last of `axes`, and leaves the others to the next call.
template <class Position>
void tiling<Position>::list_overlaps(const area<Position>& box, const Position& margin,
                                     std::size_t axes, overlap found,
                                     function_ref<void(const overlap&)> visit) const {
  if (axes == 0) return visit(found);
  const std::size_t axis = axes - 1;
  const std::int64_t side = grid_.sides[axis];
  const std::int64_t width = margin[axis];
  const std::uint64_t outer = found.tile * tiles_along_[axis];
  const std::int64_t widest_shift = grid_.wraps ? side : 0;
  for (std::int64_t shift = -widest_shift; shift <= widest_shift; shift += side) {
    const std::int64_t low = box.low[axis] + shift;
    const std::int64_t high = box.high[axis] + shift;
    const std::int64_t first = std::max<std::int64_t>(low - width, 0);
    const std::int64_t end = std::min(high + width, side);
    if (first >= end) continue;
    for (std::int64_t tile = first >> bits_[axis]; tile << bits_[axis] < end; ++tile) {
      const std::int64_t tile_end = std::min((tile + 1) << bits_[axis], side);
      const std::int64_t frame_low = (tile << bits_[axis]) - width;
      found.tile = outer + static_cast<std::uint64_t>(tile);
      found.part.low[axis] = static_cast<std::int32_t>(std::max(low, frame_low) - shift);
      found.part.high[axis] = static_cast<std::int32_t>(std::min(high, tile_end + width) - shift);
      found.shift[axis] = static_cast<std::int32_t>(shift);
      list_overlaps(box, margin, axis, found, visit);
    }
  }
}

THRONG_FOR_GRID_POSITIONS(tiling)

}  // namespace throng::detail
