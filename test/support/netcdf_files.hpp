#pragma once

#include <functional>
#include <string>

#include "test/support/scratch_folder.hpp"

namespace throng::test {

/// Has `ncgen` make a file from the inside of a CDL description, and returns its path. `format` is
/// `nc3`, `nc6`, `nc5` or `nc4`.
std::string make_netcdf(const scratch_folder& folder, const std::string& name,
                        const std::string& cdl, const std::string& format = "nc3");

/// `value(0), value(1), ...`, with `_` for NaN, which is CDL for the fill value.
std::string cdl_values(int count, const std::function<double(int)>& value);

/// A file with `tasmax(time, lat, lon)`.
struct daily_file {
  int width = 1;
  int height = 1;
  int days = 360;
  std::string since = "2000-01-01";
  std::string calendar = "360_day";
  std::string type = "float";
  std::string attributes = R"(tasmax:units = "degC";)";
  std::string format = "nc3";
  std::function<double(int x, int y, int day)> value = [](int, int, int) { return 20; };

  std::string make(const scratch_folder& folder, const std::string& name) const;
};

}  // namespace throng::test
