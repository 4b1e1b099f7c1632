#include "throng/io/netcdf/box.hpp"

#include <algorithm>

namespace throng::detail {

array_box box_of(const extents& sides) {
  return array_box::between({}, grid_shape{bounded{sides}}.sides);
}

double volume_of(const coordinates& sides) {
  double cells = 1;
  for (std::size_t axis = 0; axis != max_dimensions; ++axis) cells *= sides[axis];
  return cells;
}

array_box overlap_of(const array_box& one, const array_box& other) {
  coordinates low;
  coordinates high;
  for (std::size_t axis = 0; axis != max_dimensions; ++axis) {
    low[axis] = std::max(one.low[axis], other.low[axis]);
    high[axis] = std::max(low[axis], std::min(one.high[axis], other.high[axis]));
  }
  return array_box::between(low, high);
}

array_box hull_of(const array_box& one, const array_box& other) {
  coordinates low;
  coordinates high;
  for (std::size_t axis = 0; axis != max_dimensions; ++axis) {
    low[axis] = std::min(one.low[axis], other.low[axis]);
    high[axis] = std::max(one.high[axis], other.high[axis]);
  }
  return array_box::between(low, high);
}

coordinates grown(coordinates sides, const coordinates& limit, double most) {
  for (std::size_t axis = 0; axis != max_dimensions; ++axis) {
    while (sides[axis] < limit[axis]) {
      coordinates larger = sides;
      larger[axis] = std::min(2 * sides[axis], limit[axis]);
      if (volume_of(larger) > most) return sides;
      sides = larger;
    }
  }
  return sides;
}

void for_each_part(const array_box& whole, const coordinates& sides,
                   function_ref<void(const array_box&)> visit) {
  coordinates first;
  coordinates end;
  for (std::size_t axis = 0; axis != max_dimensions; ++axis) {
    if (whole.side(axis) == 0) return;
    first[axis] = whole.low[axis] / sides[axis];
    end[axis] = (whole.high[axis] - 1) / sides[axis] + 1;
  }
  const array_box mesh = array_box::between(first, end);
  coordinates nth = first;
  do {
    coordinates low;
    for (std::size_t axis = 0; axis != max_dimensions; ++axis) low[axis] = nth[axis] * sides[axis];
    visit(overlap_of(array_box::between(low, low + sides), whole));
  } while (mesh.advance(nth));
}

}  // namespace throng::detail
