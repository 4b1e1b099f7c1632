#pragma once

#include <cstddef>
#include <string>

#include "throng/io/netcdf/box.hpp"
#include "throng/io/netcdf/conventions.hpp"
#include "throng/io/netcdf/encoding.hpp"

namespace throng::detail {

/// A variable in one file, seen with its axes in our order.
struct stored_array {
  stored_array(const dataset& file, const file_variable& of);

  const file_dimension& dimension(std::size_t axis) const {
    return variable.dimensions[order.dimensions[axis]];
  }
  std::size_t rank() const { return order.dimensions.size(); }
  std::size_t value_bytes() const;
  coordinates sides() const;
  /// The sides of what is best read together: a chunk, or a stretch of the file.
  coordinates grain() const;
  /// The sides of what is read at once: whole grains, as many as suit the processor's cache.
  coordinates piece_sides() const;

  std::string path;
  file_variable variable;
  axis_order order;
  encoding rules;
};

}  // namespace throng::detail
