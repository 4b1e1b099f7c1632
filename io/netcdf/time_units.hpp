#pragma once

#include <cstdint>
#include <string_view>

#include "throng/io/netcdf/calendar.hpp"

namespace throng::detail {

/// What the numbers on a time axis mean, as in `hours since 1900-01-01 00:00:00`. A *moment* counts
/// seconds from the calendar's origin.
class time_units {
public:
  /// Throws `input_error` with the cause.
  time_units(std::string_view units, std::string_view calendar_name);

  const cf_calendar& calendar() const { return calendar_; }
  /// To the nearest second, so that rounding puts no midnight on the day before. Throws
  /// `input_error` for what is no time, such as a fill value.
  std::int64_t moment_of(double value) const;
  double value_of(std::int64_t moment) const;
  calendar_date date_of(std::int64_t moment) const;

private:
  cf_calendar calendar_;
  double unit_seconds_ = 0;
  double origin_ = 0;
};

}  // namespace throng::detail
