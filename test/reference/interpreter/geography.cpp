#include "test/reference/interpreter/geography.hpp"

#include <algorithm>
#include <cstdlib>

namespace throng::test::reference {
namespace {

int steps_along(point way, point from, neighborhood::kind form) {
  const int down = std::abs(way.y);
  if (form == neighborhood::kind::moore) return std::max(std::abs(way.x), down);
  if (form == neighborhood::kind::von_neumann) return std::abs(way.x) + down;
  // In half places. Each step to another row makes up for one, and each along a row for two.
  const int across = std::abs(2 * way.x + std::abs(from.y + way.y) % 2 - from.y % 2);
  return down + std::max(across - down, 0) / 2;
}

}  // namespace

std::optional<point> end_of_way(const world_plan& world, point from, point way) {
  point to = from + way;
  for (const std::size_t axis : {0U, 1U}) {
    const int side = world.size[axis];
    if (world.wraps) to[axis] = (to[axis] % side + side) % side;
    if (to[axis] < 0 || to[axis] >= side) return std::nullopt;
  }
  return to;
}

point shortest_way(const world_plan& world, point from, point to) {
  point way = to - from;
  for (const std::size_t axis : {0U, 1U}) {
    const int side = world.size[axis];
    if (world.wraps && 2 * std::abs(way[axis]) > side) way[axis] += way[axis] > 0 ? -side : side;
  }
  return way;
}

std::set<point> neighbors_of(const world_plan& world, point center, neighborhood around) {
  std::set<point> found;
  for (int y = -around.radius; y <= around.radius; ++y) {
    for (int x = -around.radius; x <= around.radius; ++x) {
      const auto end = end_of_way(world, center, {x, y});
      if (end && steps_along({x, y}, center, around.form) <= around.radius) found.insert(*end);
    }
  }
  if (!around.has_center) found.erase(center);
  return found;
}

}  // namespace throng::test::reference
