#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "throng/io/netcdf/box.hpp"
#include "throng/io/netcdf/grid.hpp"

namespace throng::detail {

/// A classic NetCDF file of doubles, being written. Unlike NetCDF-4, it has the same bytes in
/// whatever order its values come. Every failure throws `std::runtime_error`.
class new_dataset {
public:
  /// `most_values` is the size of its largest variable.
  new_dataset(std::string path, double most_values);
  new_dataset(const new_dataset&) = delete;
  new_dataset& operator=(const new_dataset&) = delete;
  ~new_dataset();

  // Both return an id, and come before any values. Dimensions are listed slowest first.
  int add_dimension(const std::string& name, std::size_t length);
  int add_variable(const std::string& name, std::span<const int> dimensions,
                   const netcdf_attributes& about);
  void end_definitions(const netcdf_attributes& about_file);

  void write(int variable, std::span<const double> all);
  void write(int variable, std::size_t rank, const array_box& box, std::span<const double> values);
  /// Must end every successful write: a full disk may show only here.
  void close();

private:
  void check(int status, const std::string& subject = "") const;
  void describe(int variable, const netcdf_attributes& about);

  std::string path_;
  int id_ = 0;
  bool is_open_ = false;
};

}  // namespace throng::detail
