#include <chrono>
#include <string>
#include <tuple>

#include <doctest/doctest.h>

#include "test/engine/runs.hpp"
#include "throng/io/netcdf/time_units.hpp"

namespace throng::test {
namespace {

std::string date_at(double value, const char* units, const char* calendar = "") {
  const detail::time_units clock{units, calendar};
  return to_string(clock.date_of(clock.moment_of(value)));
}

}  // namespace

TEST_CASE("each calendar gives the dates that cftime does") {
  const std::tuple<const char*, const char*, const char*, const char*> rows[] = {
      {"standard", "1900-03-01", "2099-11-13", "1352-05-25"},
      {"gregorian", "1900-03-01", "2099-11-13", "1352-05-25"},
      {"proleptic_gregorian", "1900-03-01", "2099-11-13", "1352-06-02"},
      {"julian", "1900-02-29", "2099-11-12", "1352-06-06"},
      {"noleap", "1900-03-01", "2100-01-01", "1352-01-21"},
      {"365_day", "1900-03-01", "2100-01-01", "1352-01-21"},
      {"all_leap", "1900-02-29", "2099-06-15", "1353-07-21"},
      {"366_day", "1900-02-29", "2099-06-15", "1353-07-21"},
      {"360_day", "1900-02-30", "2102-10-11", "1344-06-11"},
  };
  for (const auto& [calendar, soon, later, earlier] : rows) {
    CAPTURE(calendar);
    CHECK(date_at(59, "days since 1900-01-01", calendar) == soon);
    CHECK(date_at(73'000, "days since 1900-01-01", calendar) == later);
    CHECK(date_at(-200'000, "days since 1900-01-01", calendar) == earlier);
  }
}

TEST_CASE("the standard calendar skips ten days of 1582") {
  CHECK(date_at(0, "days since 1582-10-04") == "1582-10-04");
  CHECK(date_at(1, "days since 1582-10-04") == "1582-10-15");
  CHECK(date_at(17, "days since 1582-10-04") == "1582-10-31");
  CHECK(date_at(18, "days since 1582-10-04") == "1582-11-01");
  // The first time in the NCEP reanalysis.
  CHECK(date_at(17'067'072, "hours since 1-1-1 00:00:0.0") == "1948-01-01");
}

TEST_CASE("the proleptic calendar is that of the standard library") {
  const detail::time_units clock{"days since 1970-01-01", "proleptic_gregorian"};
  int wrong = 0;
  for (int day = -800'000; day < 200'000; day += 13) {
    const std::chrono::year_month_day known{std::chrono::sys_days{std::chrono::days{day}}};
    wrong += clock.date_of(clock.moment_of(day)) !=
             calendar_date{int{known.year()}, static_cast<int>(unsigned{known.month()}),
                           static_cast<int>(unsigned{known.day()})};
  }
  CHECK(wrong == 0);
}

TEST_CASE("units of time are read as they are written") {
  CHECK(date_at(11.9, "hours since 2000-1-1 12:00") == "2000-01-01");
  CHECK(date_at(12, "Hours since 2000-01-01T12:00:00Z") == "2000-01-02");
  CHECK(date_at(86'400, "seconds since 1970-01-01 00:00:00 UTC") == "1970-01-02");
  CHECK(date_at(60, "minutes since 2000-01-01 17:00:00 -6:00") == "2000-01-02");
  CHECK(date_at(0, "days since 2000-01-01 00:00:00+01:00") == "1999-12-31");
  CHECK(date_at(0.999'999'999, "days since 1850") == "1850-01-02");
  CHECK(date_at(13, "months since 2000-02-30", "360_day") == "2001-03-30");

  const auto refusal = [](const char* units, const char* calendar, double value = 0) {
    return text_thrown<input_error>([&] { date_at(value, units, calendar); });
  };
  CHECK(refusal("days since 2000-02-29", "noleap") == "the noleap calendar has no 2000-02-29");
  CHECK(refusal("days since 1582-10-10", "") == "the standard calendar has no 1582-10-10");
  CHECK(refusal("months since 2000-1-1", "") == "'months' is no unit of time with a fixed length");
  CHECK(refusal("days since 2000-1-1", "lunar").starts_with("the calendar 'lunar'"));
  CHECK(refusal("day as %Y%m%d.%f", "").starts_with("expected units of time"));
  CHECK(refusal("days since 2000-1-1", "", 1e20) == "1e+20 is no time");
}

}  // namespace throng::test
