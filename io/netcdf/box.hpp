#pragma once

#include <cstddef>
#include <cstdint>

#include "throng/actors/geometry.hpp"
#include "throng/support/function_ref.hpp"
#include "throng/worlds/area.hpp"

namespace throng::detail {

/// A part of an array. It is 1 long on the axes that the array lacks.
using array_box = area<coordinates>;

template <class Position>
array_box box_of(const area<Position>& bounds) {
  coordinates low;
  coordinates high;
  for (std::size_t axis = 0; axis != max_dimensions; ++axis) {
    low[axis] = axis < axes_of<Position> ? bounds.low[axis] : 0;
    high[axis] = axis < axes_of<Position> ? bounds.high[axis] : 1;
  }
  return array_box::between(low, high);
}

array_box box_of(const extents& sides);
double volume_of(const coordinates& sides);
/// Its volume is 0 if they do not meet.
array_box overlap_of(const array_box& one, const array_box& other);
array_box hull_of(const array_box& one, const array_box& other);

/// Doubles the sides in turn, from x on, until they cover `limit` or would pass `most` cells.
coordinates grown(coordinates sides, const coordinates& limit, double most);

/// Visits, row by row, the parts into which a mesh with those sides cuts a box.
void for_each_part(const array_box& whole, const coordinates& sides,
                   function_ref<void(const array_box&)> visit);

/// Calls `visit(position, length)` for each stretch of `part` that is also one in `whole`. Only the
/// first `axes` may change within a stretch.
void for_each_stretch(const array_box& part, const array_box& whole, std::size_t axes,
                      const auto& visit) {
  std::size_t joined = 0;
  std::size_t length = 1;
  for (bool is_unbroken = true; is_unbroken && joined != axes; ++joined) {
    length *= part.side(joined);
    is_unbroken = part.side(joined) == whole.side(joined);
  }
  coordinates at = part.low;
  do {
    visit(at, length);
  } while (part.advance(at, joined));
}

}  // namespace throng::detail
