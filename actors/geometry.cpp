#include "throng/actors/geometry.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "throng/actors/errors.hpp"

namespace throng {

std::vector<point> neighborhood::offsets() const {
  if (radius < 0 || radius > max_radius) {
    throw input_error(
        fmt::format("a neighborhood's radius is from 0 to {}, not {}", max_radius, radius));
  }
  std::vector<point> found;
  for (std::int32_t y = -radius; y <= radius; ++y) {
    for (std::int32_t x = -radius; x <= radius; ++x) {
      const std::int32_t distance = std::abs(x) + std::abs(y);
      if (distance != 0 && (diagonals || distance <= radius)) found.push_back({x, y});
    }
  }
  return found;
}

}  // namespace throng
