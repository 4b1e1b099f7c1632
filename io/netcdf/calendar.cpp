#include "throng/io/netcdf/calendar.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "throng/io/netcdf/spellings.hpp"

namespace throng {

std::string to_string(const calendar_date& date) {
  return fmt::format("{:04}-{:02}-{:02}", date.year, date.month, date.day);
}

namespace detail {
namespace {

/// In the order of `kind`.
constexpr std::string_view calendar_spellings[] = {
    "standard gregorian",     "proleptic_gregorian", "julian",
    "noleap 365_day no_leap", "all_leap 366_day",    "360_day"};

/// The standard calendar goes from the Julian 4 October to this.
constexpr calendar_date first_gregorian_date{1582, 10, 15};

std::int64_t floor_quotient(std::int64_t of, std::int64_t by) { return of / by - (of % by < 0); }

}  // namespace

std::optional<cf_calendar> cf_calendar::named(std::string_view name) {
  for (std::size_t nth = 0; nth != std::size(calendar_spellings); ++nth) {
    if (name.empty() || is_among(name, calendar_spellings[nth])) return cf_calendar{kind(nth)};
  }
  return std::nullopt;
}

std::string_view cf_calendar::name() const {
  const std::string_view all = calendar_spellings[rules_];
  return all.substr(0, all.find(' '));
}

bool cf_calendar::has(const calendar_date& date) const {
  if (date.month < 1 || date.month > 12 || date.day < 1 || date.day > 31) return false;
  if (date.year < 1 && (rules_ == standard || rules_ == julian)) return false;
  return date_of(day_number(date)) == date;
}

std::int64_t cf_calendar::day_number(const calendar_date& date) const {
  // Years start in March here, which puts the leap day last.
  const std::int64_t year = date.year - (date.month < 3);
  const int month = (date.month + 9) % 12;
  if (rules_ == equal_months) return 360 * year + 30 * month + date.day;
  const std::int64_t common = 365 * year + (153 * month + 2) / 5 + date.day;
  if (rules_ == no_leap) return common;
  if (rules_ == all_leap) return common + year;
  const std::int64_t with_leaps = common + floor_quotient(year, 4);
  if (rules_ == julian || (rules_ == standard && date < first_gregorian_date)) return with_leaps;
  // The two calendars agree in the third century.
  return with_leaps - floor_quotient(year, 100) + floor_quotient(year, 400) + 2;
}

calendar_date cf_calendar::date_of(std::int64_t day) const {
  constexpr double year_lengths[] = {365.2425, 365.2425, 365.25, 365, 366, 360};
  calendar_date date{static_cast<int>(std::floor(static_cast<double>(day) / year_lengths[rules_]))};
  while (day_number(date) > day) --date.year;
  while (day_number({date.year + 1}) <= day) ++date.year;
  while (date.month < 12 && day_number({date.year, date.month + 1}) <= day) ++date.month;
  if (rules_ == standard && date < first_gregorian_date &&
      day >= day_number(first_gregorian_date)) {
    date = first_gregorian_date;
  }
  date.day += static_cast<int>(day - day_number(date));
  return date;
}

}  // namespace detail
}  // namespace throng
