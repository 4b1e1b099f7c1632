#include "throng/io/netcdf/time_units.hpp"

#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <re2/re2.h>

#include "throng/io/netcdf/spellings.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

constexpr double day_seconds = 86'400;
/// Some three million years.
constexpr double farthest_moment = 1e14;

cf_calendar known_calendar(std::string_view name) {
  if (const auto found = cf_calendar::named(name)) return *found;
  throw input_error(fmt::format("the calendar '{}' is none of the CF conventions", name));
}

double seconds_in(const std::string& unit, const cf_calendar& calendar) {
  constexpr std::pair<std::string_view, double> units[] = {
      {"nanoseconds nanosecond ns", 1e-9},   {"microseconds microsecond us", 1e-6},
      {"milliseconds millisecond ms", 1e-3}, {"seconds second secs sec s", 1},
      {"minutes minute mins min", 60},       {"hours hour hrs hr h", 3600},
      {"days day d", day_seconds},           {"weeks week", 7 * day_seconds}};
  for (const auto& [spellings, seconds] : units) {
    if (is_among(unit, spellings)) return seconds;
  }
  if (is_among(unit, "months month") && calendar.name() == "360_day") return 30 * day_seconds;
  throw input_error(fmt::format("'{}' is no unit of time with a fixed length", unit));
}

double number_or(const std::string& digits, double usual) {
  double value = usual;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

}  // namespace

time_units::time_units(std::string_view units, std::string_view calendar_name)
    : calendar_(known_calendar(calendar_name)) {
  static const RE2 form{R"((?i)(\w+) +since +(-?\d{1,6})(?:-(\d\d?)(?:-(\d\d?))?)?)"
                        R"((?:(?: +|T)(\d\d?)(?::(\d\d?)(?::(\d\d?(?:\.\d*)?))?)?)?)"
                        R"( *(?:Z|UTC|GMT)?(?:([-+ ]) *(\d\d?):?(\d\d)?)?)"};
  std::string unit, year, month, day, hour, minute, second, sign, zone_hours, zone_minutes;
  if (!RE2::FullMatch({units.data(), units.size()}, form, &unit, &year, &month, &day, &hour,
                      &minute, &second, &sign, &zone_hours, &zone_minutes)) {
    throw input_error(
        fmt::format("expected units of time such as 'days since 1950-01-01', not '{}'", units));
  }
  const auto whole = [](const std::string& digits) {
    return static_cast<int>(number_or(digits, 1));
  };
  const calendar_date date{whole(year), whole(month), whole(day)};
  if (!calendar_.has(date)) {
    throw input_error(fmt::format("the {} calendar has no {}", calendar_.name(), to_string(date)));
  }
  const double zone = 3600 * number_or(zone_hours, 0) + 60 * number_or(zone_minutes, 0);
  unit_seconds_ = seconds_in(unit, calendar_);
  origin_ = day_seconds * static_cast<double>(calendar_.day_number(date)) +
            3600 * number_or(hour, 0) + 60 * number_or(minute, 0) + number_or(second, 0) +
            (sign == "-" ? zone : -zone);
}

std::int64_t time_units::moment_of(double value) const {
  const double moment = origin_ + value * unit_seconds_;
  if (std::abs(moment) < farthest_moment) return std::llround(moment);
  throw input_error(fmt::format("{} is no time", value));
}

double time_units::value_of(std::int64_t moment) const {
  return (static_cast<double>(moment) - origin_) / unit_seconds_;
}

calendar_date time_units::date_of(std::int64_t moment) const {
  return calendar_.date_of(std::llround(std::floor(static_cast<double>(moment) / day_seconds)));
}

}  // namespace throng::detail
