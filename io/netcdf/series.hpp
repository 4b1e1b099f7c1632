#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/io/netcdf/stored_array.hpp"
#include "throng/io/netcdf/time_units.hpp"

namespace throng::detail {

/// One file of a series.
struct series_part {
  stored_array stored;
  netcdf_axis last_axis;
  /// Both are unset if time cannot be told, and `timeless` says why.
  std::optional<time_units> clock = {};
  std::vector<std::int64_t> moments = {};
  std::string timeless = {};
  /// Where it starts on the last axis.
  std::int32_t first = 0;

  /// Throws `input_error` with `timeless`.
  void require_time() const;
  /// Throws `input_error` if there is none.
  linear_map conversion_to(const std::string& units) const;
};

/// A variable in several files, joined along time.
class variable_series {
public:
  /// Reads all but the values. Throws `input_error` unless the files fit together.
  variable_series(std::span<const std::string> paths, std::string variable);

  const netcdf_grid& grid() const { return grid_; }
  /// In the order of time.
  const std::vector<series_part>& parts() const { return parts_; }
  /// The largest of any part's.
  const coordinates& grain() const { return grain_; }

private:
  void add(const dataset& file, const file_variable& variable);
  void join();

  netcdf_grid grid_;
  std::vector<series_part> parts_;
  coordinates grain_;
};

}  // namespace throng::detail
