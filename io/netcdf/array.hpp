#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/io/netcdf/box.hpp"
#include "throng/io/netcdf/calendar.hpp"
#include "throng/io/netcdf/grid.hpp"

namespace throng {
namespace detail {
class series_reader;
class variable_series;
}  // namespace detail

/// Numbers on a grid, which stay in their files until they are asked for. A missing one is NaN. It
/// is cheap to copy, and any thread may read it. Bad files throw `input_error` with "FILE: cause".
class lazy_array {
public:
  virtual ~lazy_array() = default;

  const netcdf_grid& grid() const { return *grid_; }
  extents sides() const { return grid_->sides(); }

  /// The values of a box, row by row. Throws `std::out_of_range` unless it lies in the array.
  std::vector<double> read(const std::vector<std::int32_t>& first, const extents& size) const;

  // For `load`.
  /// The sides of what is best read together.
  virtual detail::coordinates grain() const = 0;
  virtual void read_into(std::span<double> values, const detail::array_box& box) const = 0;
  /// The most values of a file that a read holds at once.
  double stored_grain_values() const;

protected:
  std::shared_ptr<const detail::variable_series> series_;
  std::shared_ptr<detail::series_reader> reader_;
  std::shared_ptr<const netcdf_grid> grid_;
};

/// A variable of a NetCDF file, or of several that follow each other in time.
class netcdf_array final : public lazy_array {
public:
  /// The files may come in any order. With no name, it is the only variable that holds data.
  explicit netcdf_array(std::span<const std::string> paths, const std::string& variable = "");
  explicit netcdf_array(const std::string& path, const std::string& variable = "");

  const std::string& units() const { return units_; }
  /// Temperatures convert between `K`, `degC` and `degF`; anything else must be in `units` already.
  netcdf_array in_units(std::string units) const;

  /// One for each index of the time axis.
  std::vector<calendar_date> dates() const;
  /// The array without its time axis, at that index.
  netcdf_array at_time(std::uint64_t index) const;

  detail::coordinates grain() const override;
  void read_into(std::span<double> values, const detail::array_box& box) const override;

private:
  friend class days_at_or_above;

  void require_time_axis() const;

  std::string units_;
  std::optional<std::int32_t> time_;
};

/// Whether a file starts like a NetCDF file. It does not load the library.
bool is_netcdf(const std::string& path);

}  // namespace throng
