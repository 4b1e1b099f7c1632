#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "throng/io/netcdf/dataset.hpp"
#include "throng/io/netcdf/grid.hpp"

// What the CF conventions say of a file's variables and dimensions.
namespace throng::detail {

/// With no name, the only one that holds data. Refuses with a list of those that do.
const file_variable& data_variable(const dataset& file, const std::string& name);

struct axis_order {
  /// For each axis, which of the variable's dimensions it is. Those left out have length 1.
  std::vector<std::size_t> dimensions;
  /// Whether the last is time.
  bool has_time = false;
};

axis_order order_of_axes(const dataset& file, const file_variable& of);

/// Null if the dimension has none.
const file_variable* coordinate_variable(const dataset& file, const file_dimension& of);
netcdf_axis read_axis(const dataset& file, const file_dimension& of);

/// Those that still hold once the values are unpacked and in another file.
netcdf_attributes lasting_attributes(const file_variable& of);

}  // namespace throng::detail
