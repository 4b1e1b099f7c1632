#pragma once

#include <cstdint>
#include <vector>

#include "throng/actors/state.hpp"

namespace throng {

/// A position on a grid, or the way from one to another. y grows downwards.
struct point {
  std::int32_t x = 0;
  std::int32_t y = 0;
  THRONG_STATE(point, x, y)
  auto operator<=>(const point&) const = default;
};

/// The size of a grid, written `1024x768`.
struct extent {
  std::int32_t width = 0;
  std::int32_t height = 0;
  THRONG_STATE(extent, width, height)
  bool operator==(const extent&) const = default;

  constexpr std::uint64_t area() const {
    return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height);
  }
};

/// A grid's size, and whether its edges meet.
struct grid_shape {
  extent size;
  bool wraps = false;
};

struct torus : grid_shape {
  constexpr explicit torus(extent sides) : grid_shape{sides, true} {}
  constexpr torus(std::int32_t width, std::int32_t height) : torus(extent{width, height}) {}
};

struct bounded : grid_shape {
  constexpr explicit bounded(extent sides) : grid_shape{sides, false} {}
  constexpr bounded(std::int32_t width, std::int32_t height) : bounded(extent{width, height}) {}
};

/// The positions around one that count as its neighbors. `moore(2)` widens the radius.
struct neighborhood {
  static constexpr std::int32_t max_radius = 32;

  bool diagonals = true;
  std::int32_t radius = 1;

  constexpr neighborhood operator()(std::int32_t reach) const { return {diagonals, reach}; }

  /// Row by row, without the center.
  std::vector<point> offsets() const;
};

inline constexpr neighborhood moore{.diagonals = true};
inline constexpr neighborhood von_neumann{.diagonals = false};

}  // namespace throng
