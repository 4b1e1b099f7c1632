#include <cmath>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "examples/climate/statistics.hpp"
#include "test/examples/bundled.hpp"
#include "test/support/netcdf_files.hpp"
#include "test/support/process.hpp"
#include "throng/io/netcdf/array.hpp"

namespace throng::test {
namespace {

/// The warm days in a year, for each of six cells in a row.
double warm_days_of(int x, int year) {
  const int since = year - 2006;
  const int noise = year * 7 % 11;
  if (x == 0) return year < 2000 ? year - 1950 : year < 2006 ? 0 : 2 * since + noise;
  if (x == 1) return 100 + noise + std::trunc(since / 12.0);
  if (x == 2) return 200 + noise - since;
  if (x == 3) return year < 1990 ? 10 + noise : 90;
  if (x == 4) return year % 10 == 3 ? std::nan("") : 150 + 3 * noise + std::trunc(since / 4.0);
  return NAN;
}

std::string century_and_a_half(const scratch_folder& folder, int width,
                               const std::function<double(int x, int year)>& warm_days) {
  const auto kelvins = [&](int x, int, int day) {
    const double count = warm_days(x, 1950 + day / 365);
    return std::isnan(count) ? NAN : day % 365 < count ? 292 : 291;
  };
  return daily_file{.width = width,
                    .days = 150 * 365,
                    .since = "1950-01-01",
                    .calendar = "noleap",
                    .attributes = R"(tasmax:units = "K";)",
                    .value = kelvins}
      .make(folder, "in.nc");
}

std::vector<double> map_in(const scratch_folder& folder, const char* name) {
  const netcdf_array map{folder.path("emergence.nc"), name};
  std::vector<double> values = map.read({0, 0}, map.sides());
  for (double& value : values) value = std::isnan(value) ? -1 : std::round(value * 1e6) / 1e6;
  return values;
}

}  // namespace

TEST_CASE("counts of 0 to 49, a mean of 30 and a slope of 0.5 emerge in 2020") {
  const scratch_folder folder;
  const auto counts = [](int, int year) -> double {
    if (year < 2000) return year < 1970 ? year - 1950 : year < 1980 ? year - 1930 : year - 1960;
    if (year < 2010) return 31;
    return year % 2 == 0 ? NAN : (year - 2009) / 2.0;
  };
  const simulation run = finished_run(
      examples::climate,
      {.arguments = {{"input", century_and_a_half(folder, 1, counts)}, {"trend", "2010-2099"}}});
  run.write_outputs(folder.path());
  CHECK(map_in(folder, "upper_bound") == std::vector{39.0});
  CHECK(map_in(folder, "mean") == std::vector{30.0});
  CHECK(map_in(folder, "slope") == std::vector{0.5});
  CHECK(number_in_results(run, "median_year") == 2020);
}

TEST_CASE("the years of emergence are those that NumPy and SciPy give") {
  const scratch_folder folder;
  const std::string input = century_and_a_half(folder, 6, warm_days_of);
  const simulation run = finished_run(examples::climate, {.arguments = {{"input", input}}});
  run.write_outputs(folder.path());
  CHECK(map_in(folder, "emergence") == std::vector<double>{2007, 2020, -1, 2001, 2022, -1});
  CHECK(map_in(folder, "emergence_early") == std::vector<double>{2007, 2016, -1, 2001, 2018, -1});
  CHECK(map_in(folder, "emergence_late") == std::vector<double>{2007, 2025, -1, 2001, 2030, -1});
  CHECK(map_in(folder, "slope") ==
        std::vector<double>{2.001929, 0.084463, -0.998071, 0, 0.236323, -1});
  CHECK(map_in(folder, "mean") ==
        std::vector<double>{27.466667, 104.466667, 216.566667, 65.033333, 162.074074, -1});
  CHECK(map_in(folder, "lower_bound") == std::vector<double>{10, 100, 222, 12, 148, -1});
  CHECK(map_in(folder, "upper_bound") == std::vector<double>{39, 106, 251, 20, 167, -1});
  CHECK(whole_result(run, "emerged") == 4);
  CHECK(number_in_results(run, "median_year") == 2013.5);
  CHECK(whole_result(run, "lacking_years") == 0);

  const process_result spread = process{
      {THRONG_RUNNER, "run", "climate", "--input", input, "--spaces=2", "--out",
       folder.path("spread")}}.wait();
  CHECK(spread.status == 0);
  CHECK((folder.read("spread/emergence.nc") == folder.read("emergence.nc")));

  const auto with = [&](const char* name, const char* value) {
    return finished_run(examples::climate, {.arguments = {{"input", input}, {name, value}}});
  };
  CHECK(whole_result(with("trend", "2006-2110"), "lacking_years") == 11);
  CHECK(whole_result(with("horizon", "1"), "emerged") == 1);
  CHECK(std::isnan(number_in_results(with("threshold", "19"), "median_year")));
  CHECK(
      text_thrown<input_error>([&] { with("trend", "2098-2200"); }) ==
      "--trend: the input has 2 whole years of 2098-2200, and needs 3; it runs from 1950 to 2099");
  CHECK(text_thrown<input_error>([&] { with("baseline", "1999-1950"); }) ==
        "--baseline: expected years such as 1950-1999, not '1999-1950'");
}

TEST_CASE("the warm days of a year count however many of the others are missing") {
  const scratch_folder folder;
  const std::string input = daily_file{
      .days = 60 * 360, .since = "1950-01-01", .value = [](int, int, int day) {
        return day % 360 <= day / 360 ? 20 : NAN;
      }}.make(folder, "in.nc");
  finished_run(examples::climate, {.arguments = {{"input", input}}}).write_outputs(folder.path());
  CHECK(map_in(folder, "upper_bound") == std::vector{40.0});
  CHECK(map_in(folder, "mean") == std::vector{45.5});
}

TEST_CASE("a confidence interval has the width of Student's t") {
  const std::vector<double> widths = examples::interval_widths(0.9, 94);
  for (const auto& [points, known] : {std::pair{3U, 6.313752},
                                      {4U, 2.919986},
                                      {7U, 2.015048},
                                      {32U, 1.697261},
                                      {94U, 1.661585}}) {
    CHECK(std::abs(widths[points] - known) < 1e-6);
  }
}

}  // namespace throng::test
