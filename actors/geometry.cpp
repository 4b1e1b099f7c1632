#include "throng/actors/geometry.hpp"

#include <cmath>

#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng {

std::string to_string(const world_shape& shape) {
  std::string text;
  for (const double side : shape.sides) text += fmt::format("{}{}", text.empty() ? "" : "x", side);
  return text;
}

detail::grid_shape::grid_shape(const world_shape& shape)
    : rank(shape.sides.size()), wraps(shape.wraps) {
  if (rank < 1 || rank > max_dimensions) {
    throw input_error(fmt::format("a grid has 1 to {} dimensions, not {}", max_dimensions, rank));
  }
  sides.along.fill(1);
  for (std::size_t axis = 0; axis != rank; ++axis) {
    const double side = shape.sides[axis];
    if (!(side >= 1 && side <= max_side) || side != std::floor(side)) {
      throw input_error(fmt::format("a grid's sides are whole numbers from 1 to {}, not {}",
                                    max_side, to_string(shape)));
    }
    sides[axis] = static_cast<std::int32_t>(side);
  }
}

double detail::grid_shape::volume() const {
  double product = 1;
  for (const std::int32_t side : sides.along) product *= side;
  return product;
}

}  // namespace throng
