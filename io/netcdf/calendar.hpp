#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace throng {

struct calendar_date {
  int year = 1;
  int month = 1;
  int day = 1;
  auto operator<=>(const calendar_date&) const = default;
};

/// As in `1999-01-31`.
std::string to_string(const calendar_date& date);

namespace detail {

/// One of the calendars of the CF conventions. Each numbers its days from an origin of its own.
class cf_calendar {
public:
  /// By any of its names; the standard one for none.
  static std::optional<cf_calendar> named(std::string_view name);

  std::string_view name() const;
  bool has(const calendar_date& date) const;
  std::int64_t day_number(const calendar_date& date) const;
  calendar_date date_of(std::int64_t day) const;

  bool operator==(const cf_calendar&) const = default;

private:
  enum kind : std::uint8_t { standard, proleptic, julian, no_leap, all_leap, equal_months };

  explicit cf_calendar(kind rules) : rules_(rules) {}

  kind rules_;
};

}  // namespace detail
}  // namespace throng
