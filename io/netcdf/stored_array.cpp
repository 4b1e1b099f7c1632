#include "throng/io/netcdf/stored_array.hpp"

#include <algorithm>
#include <span>

namespace throng::detail {
namespace {

/// A piece stays in the second-level cache between being read and being used.
constexpr double piece_values = 1 << 16;
/// Where x is not the fastest dimension, rows should still be long enough for vectors.
constexpr std::int32_t least_row = 32;

}  // namespace

stored_array::stored_array(const dataset& file, const file_variable& of)
    : path(file.path()), variable(of), order(order_of_axes(file, of)), rules(file, of) {}

std::size_t stored_array::value_bytes() const {
  return std::visit([](auto zero) { return sizeof zero; }, rules.type);
}

coordinates stored_array::sides() const {
  extents all;
  for (std::size_t axis = 0; axis != rank(); ++axis) {
    all.push_back(static_cast<std::int32_t>(dimension(axis).length));
  }
  return box_of(all).high;
}

coordinates stored_array::grain() const {
  coordinates grain = sides();
  for (std::size_t axis = 0; axis != rank(); ++axis) {
    const file_dimension& along = dimension(axis);
    double wanted = static_cast<double>(along.chunk);
    if (along.chunk == 0) {
      wanted = piece_values;
      for (const file_dimension& faster :
           std::span{variable.dimensions}.subspan(order.dimensions[axis] + 1)) {
        wanted /= static_cast<double>(faster.length);
      }
      wanted = std::max<double>(wanted, axis == 0 ? least_row : 1);
    }
    grain[axis] = static_cast<std::int32_t>(std::min<double>(wanted, grain[axis]));
  }
  return grain;
}

coordinates stored_array::piece_sides() const { return grown(grain(), sides(), piece_values); }

}  // namespace throng::detail
