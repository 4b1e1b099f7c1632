#include "throng/actors/neighborhood.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng {
namespace detail {
namespace {

constexpr std::size_t most_neighbors = std::size_t{1} << 22;

void require_few(std::size_t neighbors) {
  if (neighbors <= most_neighbors) return;
  throw input_error(fmt::format("a neighborhood has {} positions at most", most_neighbors));
}

/// Adds the offsets that differ from `way` in the first `axes` axes.
void add_box(neighborhood around, const grid_shape& grid, std::size_t axes, coordinates way,
             std::vector<coordinates>& found) {
  if (axes == 0) {
    if (around.has_center || way != coordinates{}) found.push_back(way);
    return require_few(found.size());
  }
  const std::size_t axis = axes - 1;
  const std::int32_t side = grid.sides[axis];
  const std::int32_t back = std::min(around.radius, grid.wraps ? (side - 1) / 2 : side - 1);
  const std::int32_t ahead = std::min(around.radius, grid.wraps ? side / 2 : side - 1);
  for (way[axis] = -back; way[axis] <= ahead; ++way[axis]) {
    const std::int32_t spent = around.form == neighborhood::kind::moore ? 0 : std::abs(way[axis]);
    add_box(around(around.radius - spent), grid, axis, way, found);
  }
}

std::vector<coordinates> hexagons(neighborhood around, const grid_shape& grid, bool from_odd_row) {
  if (grid.rank != 2) throw input_error("a hexagonal neighborhood needs two dimensions");
  if (grid.wraps && grid.sides[1] % 2 != 0) {
    throw input_error(fmt::format("a hexagonal torus needs an even height, not {}", grid.sides[1]));
  }
  const std::int64_t radius = around.radius;
  const std::int64_t width = grid.sides[0];
  const std::int64_t rows = std::min<std::int64_t>(radius, grid.sides[1] - 1);
  std::set<std::pair<std::int64_t, std::int64_t>> distinct;
  for (std::int64_t y = -rows; y <= rows; ++y) {
    const std::int64_t left = (std::abs(y) + (from_odd_row ? 1 : 0)) / 2 - radius;
    const std::int64_t right = left + 2 * radius - std::abs(y);
    for (std::int64_t x = std::max(left, 1 - width); x <= std::min(right, width - 1); ++x) {
      distinct.emplace(shortest_way(y, 1, grid), shortest_way(x, 0, grid));
      require_few(distinct.size());
    }
  }
  if (!around.has_center) distinct.erase({0, 0});
  std::vector<coordinates> found;
  for (const auto& [y, x] : distinct) {
    found.push_back({{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)}});
  }
  return found;
}

}  // namespace

std::int64_t shortest_way(std::int64_t way, std::size_t axis, const grid_shape& grid) {
  if (!grid.wraps) return way;
  grid.bring_inside(way, axis);
  return way > grid.sides[axis] / 2 ? way - grid.sides[axis] : way;
}

std::vector<coordinates> offsets_of(neighborhood around, const grid_shape& grid,
                                    bool from_odd_row) {
  if (around.radius < 0) {
    throw input_error(fmt::format("a neighborhood's radius cannot be {}", around.radius));
  }
  if (around.form == neighborhood::kind::hexagonal) return hexagons(around, grid, from_odd_row);
  std::vector<coordinates> found;
  add_box(around, grid, grid.rank, {}, found);
  return found;
}

}  // namespace detail

std::vector<point> neighborhood::offsets() const {
  constexpr std::int32_t endless = detail::grid_shape::max_side;
  std::vector<point> ways;
  for (const auto& way : detail::offsets_of(*this, detail::grid_shape{bounded{endless, endless}})) {
    ways.push_back(detail::point_cast<point>(way));
  }
  return ways;
}

}  // namespace throng
