#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "throng/actors/geometry.hpp"

namespace throng {

using netcdf_attributes =
    std::map<std::string, std::variant<std::string, double, std::vector<double>>>;

struct netcdf_axis {
  std::string name;
  /// They count from 0 if the file has none.
  std::vector<double> coordinates;
  netcdf_attributes attributes = {};
};

/// Where the cells of an array lie.
struct netcdf_grid {
  /// x, y, any others, and time last.
  std::vector<netcdf_axis> axes;
  /// The variable, if any, whose map projection and auxiliary coordinates belong with them.
  std::string file = {};
  std::string variable = {};

  extents sides() const {
    extents all;
    for (const netcdf_axis& axis : axes) all.push_back(static_cast<int>(axis.coordinates.size()));
    return all;
  }
};

}  // namespace throng
