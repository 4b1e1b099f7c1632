#pragma once

#include <array>
#include <cstddef>

#include "examples/layout/level.hpp"

namespace examples::drawing {

/// How far a drawing reaches along directions all round. Those of its parts add up to its own.
struct silhouette {
  static constexpr std::size_t quarter_turn = 64;

  std::array<float, 4 * quarter_turn> reach;
  float vertices = 0;
  THRONG_STATE(silhouette, reach, vertices)

  silhouette();
  explicit silhouette(const level& drawn);
  void operator+=(const silhouette& more);
};

/// Turns, enlarges and shifts a drawing into a box.
struct frame {
  /// Of the box, with a margin.
  spot size = {};
  /// What becomes the x axis.
  spot across = {};
  spot shift = {};
  THRONG_STATE(frame, size, across, shift)

  spot operator()(spot at) const {
    return shift + spot{dot(at, across), dot(at, {-across.y, across.x})};
  }
};

/// The least box, lying on its longer side with a corner at the origin. A crowded drawing is
/// enlarged until each vertex has the room of a lone one.
frame frame_of(const silhouette& shape);

/// Moves the frames so that their boxes lie side by side, from the tallest down.
void pack(std::span<frame> frames);

}  // namespace examples::drawing
