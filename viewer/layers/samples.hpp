#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "throng/actors/state.hpp"
#include "throng/viewer/layers/coloring.hpp"

namespace throng::view {

/// From `left` and `top` up to `right` and `bottom`. The default holds nothing.
struct box {
  double left = std::numeric_limits<double>::infinity();
  double top = std::numeric_limits<double>::infinity();
  double right = -std::numeric_limits<double>::infinity();
  double bottom = -std::numeric_limits<double>::infinity();
  THRONG_STATE(box, left, top, right, bottom)

  bool is_empty() const { return !(left <= right); }
  bool holds(double x, double y) const {
    return x >= left && x <= right && y >= top && y <= bottom;
  }
  bool holds(const box& other) const {
    return holds(other.left, other.top) && holds(other.right, other.bottom);
  }
  bool meets(const box& other) const {
    return other.left <= right && other.right >= left && other.top <= bottom && other.bottom >= top;
  }
  void take_in(const box& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
};

/// The part of a world that a frame shows, and how finely.
struct framing {
  box view;
  /// Dots are counted from here, since a float could not tell them apart in a large world.
  vec2 origin;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::optional<std::int32_t> z;
};

/// The cells that a frame samples: every `stride`th, counted from cell 0, so that panning keeps
/// them.
struct lattice {
  lattice() = default;
  lattice(const framing& frame, std::int64_t cells_across, std::int64_t cells_down);

  std::int64_t left = 0;
  std::int64_t top = 0;
  std::int64_t stride = 1;
  std::int64_t columns = 0;
  std::int64_t rows = 0;
};

/// One block's rectangle of a lattice.
struct patch {
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::int64_t columns = 0;
  std::vector<sample> samples = {};
  THRONG_STATE(patch, column, row, columns, samples)
};

struct dot {
  float x = 0;
  float y = 0;
  sample shade = 0;
  std::uint32_t heading = 0;
  std::uint64_t address = 0;
  THRONG_STATE(dot, x, y, shade, heading, address)
};

/// Dots of which every other is let go whenever there are too many, so all keep one density.
struct dot_list {
  static constexpr std::size_t most = 200'000;
  static constexpr std::size_t most_edges = 400'000;

  /// How many each stands for: a power of two.
  std::uint64_t thinning = 1;
  std::vector<dot> dots = {};
  /// The addresses of both ends, while no dot has been let go.
  std::vector<std::pair<std::uint64_t, std::uint64_t>> edges = {};
  THRONG_STATE(dot_list, thinning, dots, edges)

  static std::uint64_t thinning_for(std::uint64_t count) { return std::bit_ceil(count / most + 1); }
  void keep_within_limits();
  void append(dot_list more);

private:
  void halve();
};

/// What one space, or all, have of one layer for one frame.
struct layer_samples {
  std::vector<patch> patches = {};
  dot_list spots = {};
  /// Where a layer's extent is not known beforehand.
  box bounds = {};
  bool has_headings = false;
  std::set<std::string> behaviors = {};
  std::vector<std::string> fields = {};
  /// What a rule has thrown.
  std::string error = {};
  THRONG_STATE(layer_samples, patches, spots, bounds, has_headings, behaviors, fields, error)

  void append(layer_samples more);
};

}  // namespace throng::view
