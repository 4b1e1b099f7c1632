#pragma once

#include <span>
#include <vector>

#include "throng/actors/geometry.hpp"
#include "throng/io/picture.hpp"

namespace throng {

struct pen {
  /// In pixels.
  double width = 1;
  /// Its place in the palette, from 0 to 1.
  double shade = 0;
  /// How many strokes one of its own counts for.
  double weight = 1;
};

/// Gathers antialiased lines as ink on pixels, so any number take the same memory.
class line_canvas {
public:
  explicit line_canvas(extent size) : size_(size), pixels_(size.area()) {}

  /// Pixel (0, 0) reaches to (1, 1). The ends are round, so equal ones make a dot. What lies off
  /// the canvas is dropped, and so is a line with an end that is not finite.
  void add_line(vec2 from, vec2 to, const pen& with = {});

  /// Each pixel gets the mean shade of its ink, from a palette of at least one color. The more the
  /// lines overlap, the fainter each is, so a dense drawing keeps its detail.
  picture develop(color paper, std::span<const color> palette) const;

private:
  struct pixel {
    float ink = 0;
    float shades = 0;
  };

  extent size_;
  std::vector<pixel> pixels_;
};

}  // namespace throng
