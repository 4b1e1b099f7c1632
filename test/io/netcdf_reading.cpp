#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "test/engine/runs.hpp"
#include "test/support/netcdf_files.hpp"
#include "throng/io/netcdf/day_counts.hpp"

namespace throng::test {
namespace {

std::vector<double> values_of(const lazy_array& array) {
  return array.read(std::vector<std::int32_t>(array.sides().size()), array.sides());
}

std::string shown(const lazy_array& array) {
  return fmt::format("{:.6g}", fmt::join(values_of(array), " "));
}

void check_netcdf_refusal(const auto& action, const std::string& expected) {
  CHECK_THROWS_WITH_AS(action(), doctest::Contains(expected.c_str()), input_error);
}

void check_files_refused(const std::vector<std::string>& paths, const std::string& expected) {
  check_netcdf_refusal([&] { return netcdf_array{paths}; }, expected);
}

}  // namespace

TEST_CASE("packed and missing values mean what the conventions say") {
  const std::array<const char*, 4> rows[] = {
      {"short", "@:scale_factor = 0.5; @:add_offset = 10.;", "-2, 0, _, 3", "9 10 nan 11.5"},
      {"short", "@:_FillValue = 7s;", "7, -32767, 1, 2", "nan -32767 1 2"},
      {"int", "@:missing_value = 1, 2, 3;", "1, 2, 3, _", "nan nan nan nan"},
      {"byte", "", "-127, -128, 0, 127", "-127 -128 0 127"},
      {"byte", R"(@:_Unsigned = "true"; @:_FillValue = -1b;)", "-1, -2, 0, 127", "nan 254 0 127"},
      {"short", R"(@:_Unsigned = "true"; @:valid_range = 1s, -3s;)", "0, -2, -3, -32767",
       "nan nan 65533 32769"},
      {"ubyte", "@:missing_value = -1;", "255, 1, 2, 3", "255 1 2 3"},
      {"uint", "", "_, 4000000000, 0, 1", "nan 4e+09 0 1"},
      {"int64", "", "_, -5000000000, 0, 1", "nan -5e+09 0 1"},
      {"float", "", "_, NaN, Infinity, 1.5", "nan nan nan 1.5"},
      {"float", "@:missing_value = 1e20;", "1e20, 1e19, 0, _", "nan 1e+19 0 nan"},
      {"float", "@:missing_value = -3.4028235e38;", "-3.4028234e38, 0, 1, 2", "nan 0 1 2"},
      {"float", "@:_FillValue = NaNf;", "_, 0, 1, 2", "nan 0 1 2"},
      {"float", R"(@:missing_value = "-9999";)", "-9999, 0, 1, 2", "nan 0 1 2"},
      {"double", "@:valid_min = 1.; @:valid_max = 2.;", "0, 1, 2, 3", "nan 1 2 nan"},
      {"short", "@:scale_factor = 0.1f; @:valid_range = 10s, 20s;", "9, 10, 20, 21", "nan 1 2 nan"},
      {"short", "@:scale_factor = -0.1f; @:valid_range = 1.f, 2.f;", "-9, -10, -20, -21",
       "nan 1 2 nan"},
  };
  std::string variables;
  std::string data;
  for (int nth = 0; const auto& [type, attributes, stored, expected] : rows) {
    const std::string name(1, static_cast<char>('a' + nth++));
    std::string declared = fmt::format("{} @(x); {}\n", type, attributes);
    std::ranges::replace(declared, '@', name[0]);
    variables += declared;
    data += fmt::format("{} = {};\n", name, stored);
  }
  const scratch_folder folder;
  const std::string path = make_netcdf(
      folder, "a.nc", "dimensions: x = 4; variables: " + variables + "data: " + data, "nc4");
  for (char name = 'a'; const auto& row : rows) {
    CAPTURE(name);
    CHECK(shown(netcdf_array{path, {name++}}) == row[3]);
  }
}

TEST_CASE("temperatures convert from any spelling, and nothing else does") {
  const std::pair<const char*, double> twenty_celsius[] = {{"K", 293.15},
                                                           {"degrees Kelvin", 293.15},
                                                           {"degK", 293.15},
                                                           {"C", 20},
                                                           {"degree_C", 20},
                                                           {"°C", 20},
                                                           {"degrees_Celsius", 20},
                                                           {"Deg. C", 20},
                                                           {"degF", 68},
                                                           {"fahrenheit", 68}};
  const scratch_folder folder;
  const auto in = [&](const char* units, double value) {
    return netcdf_array{make_netcdf(
        folder, "a.nc",
        fmt::format(R"(dimensions: x = 1; variables: double t(x); t:units = "{}"; data: t = {};)",
                    units, value))};
  };
  for (const auto& [units, value] : twenty_celsius) {
    CAPTURE(units);
    const netcdf_array array = in(units, value);
    CHECK(shown(array.in_units("degC")) == "20");
    CHECK(shown(array.in_units("degF")) == "68");
    CHECK(shown(array.in_units("K")) == "293.15");
  }
  CHECK(shown(in("mm", 3).in_units("mm")) == "3");
  check_netcdf_refusal([&] { in("mm", 3).in_units("K"); }, "t is in 'mm', and cannot be converted");
  check_netcdf_refusal([&] { in("", 3).in_units("K"); }, "a.nc: t has no units");
}

TEST_CASE("axes come as x, y and time, however the file orders and chunks them") {
  const scratch_folder folder;
  std::array<std::string, 3> order{"lat", "lon", "time"};
  do {
    const auto length = [](const std::string& name) {
      return name == "lon" ? 4 : name == "lat" ? 3 : 5;
    };
    const auto value = [&](int nth) {
      int sum = 0;
      for (auto name = order.rbegin(); name != order.rend(); nth /= length(*name++)) {
        sum += nth % length(*name) * (*name == "lon" ? 1 : *name == "lat" ? 10 : 100);
      }
      return sum;
    };
    for (const std::string chunks : {"", "v:_ChunkSizes = 2, 1, 2, 3; v:_DeflateLevel = 1;"}) {
      INFO(fmt::format("{} {}", fmt::join(order, " "), chunks));
      const netcdf_array array{
          make_netcdf(folder, "a.nc",
                      fmt::format("dimensions: lon = 4; lat = 3; time = 5; member = 1;"
                                  "variables: int v({}, member, {}, {}); {} data: v = {};",
                                  order[0], order[1], order[2], chunks, cdl_values(60, value)),
                      chunks.empty() ? "nc3" : "nc4")};
      CHECK(array.sides() == extents{4, 3, 5});
      CHECK(array.read({2, 1, 3}, {2, 2, 2}) ==
            std::vector<double>{312, 313, 322, 323, 412, 413, 422, 423});
      CHECK(array.at_time(2).read({0, 2}, {2, 1}) == std::vector<double>{220, 221});
      CHECK_THROWS_AS(array.read({2, 1, 3}, {3, 1, 1}), std::out_of_range);
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("files join along time in any order, each with its own units and packing") {
  const scratch_folder folder;
  const std::string early = daily_file{.days = 2}.make(folder, "early.nc");
  const std::string late =
      daily_file{.days = 1,
                 .since = "2001-02-30",
                 .type = "short",
                 .attributes = R"(tasmax:units = "K"; tasmax:scale_factor = 15.;)",
                 .format = "nc4"}
          .make(folder, "late.nc");
  const netcdf_array joined{std::vector{late, early}};
  CHECK(shown(joined) == "20 20 26.85");
  CHECK(joined.dates() == std::vector<calendar_date>{{2000, 1, 1}, {2000, 1, 2}, {2001, 2, 30}});
  CHECK(joined.grid().axes[2].coordinates == std::vector{0.5, 1.5, 419.5});
  check_netcdf_refusal([&] { joined.at_time(3); }, "has 3 times");

  const auto with = [&](const daily_file& other) {
    return std::vector{early, other.make(folder, "other.nc")};
  };
  check_files_refused({early, early}, "early.nc: it overlaps");
  check_files_refused(with({.days = 2, .since = "2000-01-02"}),
                      "other.nc: it overlaps " + early + ": it starts on 2000-01-02");
  check_files_refused(with({.width = 2, .days = 1}), "lon has length 2, not 1");
  check_files_refused(with({.days = 1, .calendar = "noleap"}), "other.nc: its calendar is noleap");
  check_files_refused(with({.days = 1, .attributes = R"(tasmax:units = "m";)"}), "is in 'm'");
  const auto at = [&](const char* latitude, const char* times) {
    return make_netcdf(
        folder, "other.nc",
        fmt::format(
            R"(dimensions: time = 2; lat = 1; lon = 1; variables: double lat(lat); float tasmax(time, lat, lon);
           int time(time); time:units = "days since 2001-1-1"; data: lat = {}; time = {};)",
            latitude, times));
  };
  check_files_refused({early, at("50.5", "0, 1")}, "lat[0] is 50.5, not 50");
  check_files_refused({early, at("50", "1, 0")}, "time does not increase after 2001-01-02");
}

TEST_CASE("a day that is stamped with its end has the date of its bounds") {
  const scratch_folder folder;
  const netcdf_array array{make_netcdf(folder, "a.nc", R"(
      dimensions: time = 1; ends = 2;
      variables: float v(time); int time(time); int spans(time, ends);
        time:units = "days since 1999-12-31"; time:bounds = "spans";
      data: time = 1; spans = 0, 1;)")};
  CHECK(array.dates() == std::vector<calendar_date>{{1999, 12, 31}});
}

TEST_CASE("times that lie far apart in a file are each read as they are") {
  const scratch_folder folder;
  const auto with_times = [&](const std::function<double(int)>& time) {
    return netcdf_array{make_netcdf(folder, "a.nc", R"(
        dimensions: time = UNLIMITED; x = 2048;
        variables: float v(time, x); double time(time); time:units = "days since 2001-01-01";
        data: time = )" + cdl_values(100, time) + ";")};
  };
  const netcdf_array even = with_times([](int nth) { return nth + 0.5; });
  CHECK(even.dates()[59] == calendar_date{2001, 3, 1});
  CHECK(values_of(even).size() == 204'800);
  const netcdf_array gapped = with_times([](int nth) { return nth < 59 ? nth : nth + 1; });
  CHECK(gapped.dates()[59] == calendar_date{2001, 3, 2});
  CHECK(values_of(gapped).size() == 204'800);
  const netcdf_array stray = with_times([](int nth) { return nth == 5 ? 4.5 : nth; });
  CHECK(stray.dates()[5] == calendar_date{2001, 1, 5});
  CHECK(values_of(stray).size() == 204'800);
}

TEST_CASE("a file that is cut short anywhere is refused") {
  const scratch_folder folder;
  const char* const bodies[] = {
      "dimensions: x = 2; variables: int v(x); v:note = \"abc\"; data: v = 1, 2;",
      "dimensions: t = UNLIMITED; variables: short v(t); data: v = 1, 2;",
      "dimensions: t = UNLIMITED; variables: short t(t); int v(t); data: t = 0, 1; v = 1, 2;"};
  for (const std::string format : {"nc3", "nc6", "nc5", "nc4"}) {
    for (const char* body : bodies) {
      INFO(format, ": ", body);
      const std::string path = make_netcdf(folder, "a.nc", body, format);
      CHECK(is_netcdf(path));
      CHECK(shown(netcdf_array{path}) == "1 2");
      const std::uintmax_t stride = format == "nc4" ? 997 : 1;
      for (std::uintmax_t size = std::filesystem::file_size(path); size >= stride;) {
        std::filesystem::resize_file(path, size -= stride);
        check_files_refused({path}, path + ": ");
      }
    }
  }
}

TEST_CASE("what is no usable NetCDF file is refused with the cause") {
  const scratch_folder folder;
  const auto made = [&](const char* cdl) { return make_netcdf(folder, "a.nc", cdl); };
  check_files_refused({folder.path("none.nc")}, "none.nc: cannot read: No such file");
  check_files_refused({folder.path()}, "not a regular file");
  check_files_refused({folder.write("page.nc", "<html>Not found</html>")}, "not a NetCDF file");
  check_files_refused({"file://" + made("dimensions: x = 1; variables: int v(x);")},
                      "only local files are read");
  check_files_refused({made("dimensions: t = UNLIMITED; variables: int v(t);")}, "t has length 0");
  check_files_refused({made("dimensions: x = 1; variables: char v(x);")}, "no array of numbers");
  check_files_refused({made("dimensions: x = 1; variables: int v(x); v:scale_factor = 0.;")},
                      "v:scale_factor is 0");
  const std::string two = made("dimensions: x = 1; y = 2; variables: int x(x), a(y, x), b(x);");
  check_files_refused({two}, "a variable must be named; choose from a(y, x), b(x)");
  check_netcdf_refusal([&] { return netcdf_array{two, "c"}; }, "no array 'c'; choose from a(");

  const netcdf_array earlier{two, "a"};
  made("dimensions: x = 1; y = 2; variables: int x(x); double a(y, x);");
  check_netcdf_refusal([&] { values_of(earlier); }, "has changed during the run");
}

TEST_CASE("a local path that looks like a URL is read as the file that it names") {
  const scratch_folder folder;
  const std::string name = "a.nc#mode=nczarr,file";
  std::filesystem::create_directories(folder.path("file:/x"));
  std::filesystem::rename(
      make_netcdf(folder, "a.nc", "dimensions: x = 1; variables: int v(x); data: v = 7;"),
      folder.path("file:/x/" + name));
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  std::string found;
  CHECK_NOTHROW(found = shown(netcdf_array{"file:///x/" + name}));
  std::filesystem::current_path(before);
  CHECK(found == "7");
}

TEST_CASE("a day that was written as the threshold counts, and the value below it does not") {
  const std::tuple<const char*, const char*, double, double> rows[] = {
      {"float", R"(tasmax:units = "degC";)", 18.3, 18.299'997},
      {"float", R"(tasmax:units = "K";)", 291.45, 291.449'98},
      {"double", R"(tasmax:units = "degF";)", 64.94, 64.939'999'999},
      {"short", R"(tasmax:units = "C"; tasmax:scale_factor = 0.01f;)", 1830, 1829},
      {"short", R"(tasmax:units = "K"; tasmax:scale_factor = -0.1; tasmax:add_offset = 273.15;)",
       -183, -182}};
  const scratch_folder folder;
  for (const auto& row : rows) {
    const daily_file file{
        .type = std::get<0>(row), .attributes = std::get<1>(row), .value = [&](int, int, int day) {
          return day < 100 ? std::get<2>(row) : std::get<3>(row);
        }};
    CAPTURE(file.attributes);
    const netcdf_array celsius = netcdf_array{file.make(folder, "a.nc")}.in_units("degC");
    CHECK(shown(days_at_or_above{celsius, 18.3}) == "100");
    CHECK(shown(days_at_or_above{celsius, 1e300}) == "0");
    CHECK(shown(days_at_or_above{celsius, -1e300}) == "360");
  }
}

TEST_CASE("each cell gets its own count, in long rows and in chunks that straddle years") {
  const scratch_folder folder;
  const auto warm_days = [](int x, int y, int year) { return (x + 7 * y + 100 * year) % 360; };
  const auto value = [&](int x, int y, int day) { return day % 360 < warm_days(x, y, day / 360); };
  for (const daily_file& file : {daily_file{.width = 3000, .type = "byte", .value = value},
                                 daily_file{.width = 7,
                                            .height = 5,
                                            .days = 1080,
                                            .attributes = "tasmax:_ChunkSizes = 500, 2, 3;",
                                            .format = "nc4",
                                            .value = value}}) {
    const days_at_or_above counts{netcdf_array{file.make(folder, "a.nc")}, 1};
    std::vector<double> expected;
    for (int nth = 0; nth != file.width * file.height * file.days / 360; ++nth) {
      const int row = nth / file.width;
      expected.push_back(warm_days(nth % file.width, row % file.height, row / file.height));
    }
    CHECK(values_of(counts) == expected);
    CHECK(counts.read({5, file.height - 1, file.days / 360 - 1}, {1, 1, 1}).at(0) ==
          expected[expected.size() + 5 - static_cast<std::size_t>(file.width)]);
  }
}

TEST_CASE("days are counted by the calendar's years, of which partial ones are missing") {
  const scratch_folder folder;
  const auto counts = [&](const std::vector<daily_file>& files, double share = 0) {
    std::vector<std::string> paths;
    for (const daily_file& each : files) paths.push_back(each.make(folder, each.since));
    return shown(days_at_or_above{netcdf_array{paths}, 20, share});
  };
  for (const auto& [calendar, expected] : {std::pair{"standard", "nan 365 365 nan"},
                                           {"julian", "nan 365 366 nan"},
                                           {"all_leap", "nan 366 366 nan"},
                                           {"360_day", "nan 360 360 nan"}}) {
    CHECK(counts({{.days = 800, .since = "1898-12-01", .calendar = calendar}}) == expected);
  }
  CHECK(counts({{.days = 180}, {.days = 180, .since = "2000-07-01"}, {.since = "2002-01-01"}}) ==
        "360 nan 360");
  CHECK(counts({{.since = "1999-01-01"}, {.days = 355}, {.days = 354, .since = "2001-01-01"}}) ==
        "360 355 nan");
  CHECK(counts({{.days = 90, .since = "2000-06-01"}, {.days = 90, .since = "2001-06-01"}}) ==
        "90 90");
  CHECK(counts({{.days = 2}, {.days = 2, .since = "2002-01-01"}}) == "2 nan 2");

  const daily_file patchy{.width = 4,
                          .value = [](int x, int, int day) { return day < 120 * x ? NAN : 25; }};
  CHECK(counts({patchy}, 0.5) == "360 240 nan nan");
  CHECK(counts({patchy}) == "360 240 120 nan");
  CHECK(counts({patchy}, 1) == "360 nan nan nan");

  check_netcdf_refusal([&] { counts({{.days = 1}, {.days = 1, .since = "2000-02-01"}}); },
                       "has no two days in a row");
  check_netcdf_refusal([&] { counts({{.days = 1}, {.since = "2000-01-01 06:00"}}); },
                       "has several for 2000-01-01");
}

}  // namespace throng::test
