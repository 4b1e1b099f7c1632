#include "throng/io/raster.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <numeric>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "test/support/scratch_folder.hpp"
#include "test/support/seeded_property.hpp"
#include "throng/support/errors.hpp"

namespace throng::test {
namespace {

const std::string raster_data = THRONG_SHARED_DATA "/rasters/";
const std::string three_by_two = "ncols 3\nnrows 2\n";

/// A raster on one line, such as "1 2/3 nan".
std::string rows_of(const raster& grid) {
  std::string text;
  for (std::int32_t y = 0; y < grid.size.height; ++y) {
    for (std::int32_t x = 0; x < grid.size.width; ++x) {
      text += fmt::format("{}{}", x > 0 ? " " : y > 0 ? "/" : "", grid[{x, y}]);
    }
  }
  return text;
}

std::string rows_or_refusal(const std::string& file) try {
  return rows_of(parse_raster(file, "f"));
} catch (const input_error& error) {
  return error.what();
}

void check_rasters(const std::string& rows, std::initializer_list<std::string> files) {
  for (const std::string& file : files) {
    CAPTURE(file);
    CHECK(rows_or_refusal(file) == rows);
  }
}

/// Each file is refused with a message that starts as given.
void check_bad_rasters(std::initializer_list<std::pair<std::string, std::string>> refusals) {
  for (const auto& [file, message] : refusals) {
    CHECK(rows_or_refusal(file).substr(0, message.size()) == message);
  }
}

raster arbitrary_raster() {
  raster grid{{*rc::gen::inRange(2, 9), *rc::gen::inRange(1, 9)}, {}, {}};
  const auto missing = rc::gen::just(std::numeric_limits<double>::quiet_NaN());
  grid.values = *rc::gen::container<std::vector<double>>(
      grid.size.area(), rc::gen::oneOf(rc::gen::arbitrary<double>(), missing));
  return grid;
}

std::string saved_somehow(const raster& grid) {
  const bool has_header = *rc::gen::arbitrary<bool>();
  const std::string separator = *rc::gen::element<std::string>(" ", "  ", "\t", ",", ", ", ";");
  const std::string quote = *rc::gen::element<std::string>("", "\"");
  const std::string line_end = *rc::gen::element<std::string>("\n", "\r\n", "\r", separator + "\n");
  std::string text = *rc::gen::element<std::string>("", "\xEF\xBB\xBF", "# 1 2\n\n", "Heights\n");
  if (has_header) text += fmt::format("ncols {}\nnrows {}\n", grid.size.width, grid.size.height);
  for (std::int32_t y = 0; y < grid.size.height; ++y) {
    for (std::int32_t x = 0; x < grid.size.width; ++x) {
      text += fmt::format("{0}{1}{2}{1}", x > 0 ? separator : "", quote, grid[{x, y}]);
    }
    text += line_end;
  }
  if (separator == ";") std::ranges::replace(text, '.', ',');
  return text;
}

}  // namespace

TEST_CASE("a plain grid is read as people save it") {
  check_rasters("1.5 -2 3/4 5 600", {
                                        "1.5 -2 3\n4 5 600",
                                        "\xEF\xBB\xBF  +1.5   -2\t3 \r\n\r\n4 5. 6e2\r\n\x1A",
                                        "1.5\t-2\t3\t\r4\t5\t600\t\r",
                                        "1.5, -2, 3,\n4, 5, 600\n",
                                        "1,5;-2;3\n4;5;600,000\n",
                                        "1,5 -2 3\n4 5 600\n",
                                        "\"1,5\",\"-2\",\"3\"\n\"4\",\"5\",\"600\"\n",
                                        ",,,,\n,1.5,-2,3,\n,,,,\n,4,5,600,\n",
                                        "# 7 8 9\n1.5 -2 3\n% midway\n4 5 600\n// end\n",
                                        "Heights in 2024,,\nV1,V2,V3\n1.5,-2,3\n4,5,600\n",
                                        "Table 1\n-------\n1.5 -2 3\n4 5 600\n",
                                    });
  check_rasters("7/8", {"7\n8\n", "height\n7\n8\n"});
}

TEST_CASE("a cell may be missing") {
  check_rasters("nan 2 3/4 nan nan",
                {
                    "NA 2 3\n4 NaN null",
                    ",2,3\n4,,\n",
                    "\t2\t3\n4\t\t\n",
                    "#N/A;2;3\n4;\"\";n/a",
                    three_by_two + "-9999 2 3\n4 -9999.0 nan",
                    three_by_two + "NODATA_value nan\nnan 2 3\n4 nan nan",
                    three_by_two + "NODATA_value -3.4028234663852886e+38\n-3.40282e38,2,3\n4,,",
                });
  check_rasters("-9999 0", {"-9999 0", "ncols 2\nnrows 1\nnodata_value 1\n-9999 0"});
}

TEST_CASE("an ESRI grid is cut into rows by its header") {
  check_rasters("1 2 3/4 5 6", {
                                   three_by_two + "1 2 3 4 5 6",
                                   three_by_two + "1 2 3 4\n5 6",
                                   three_by_two + "1\n2 3\n4 5\n6",
                                   "Survey 7\nNROWS;2;;\n;;;\n\"NCols\";\"3\";;\n1;2;3;\n4;5;6;",
                               });
}

TEST_CASE("a location is the outer corner, however the header gives it") {
  const auto location = [](const std::string& keys) {
    return parse_raster(keys + three_by_two + "1 2 3 4 5 6").location;
  };
  CHECK(location("xllcorner 10\nyllcorner -20\ncellsize 0,5\n") == georeference{10, -20, 0.5, 0.5});
  CHECK(location("DY 4\nDX 2\nYLLCENTER 20\nXLLCENTER 10\n") == georeference{9, 18, 2, 4});
  CHECK_FALSE(location(""));
  CHECK_FALSE(parse_raster("1 2").location);
}

TEST_CASE("a damaged grid is refused with its line and cause") {
  check_bad_rasters({
      {"", "f: the file is empty"},
      {"<html>\n", "f:1: the file holds no row of numbers"},
      {"1 2 3\n\n4 5\n", "f:3: the row has 2 values, but line 1 has 3"},
      {"1,2\n3,4,5\n", "f:2: the row has 3 values, but line 1 has 2"},
      {"1 2\n3 4x\n", "f:2: '4x' in column 2 is not a number"},
      {"1;2\n3;1.200,5\n", "f:2: '1.200,5' in column 2 is formatted; save plain numbers"},
      {"1 2\n3 +-4\n", "f:2: '+-4' in column 2 is not a number"},
      {"1 2\n#REF! 4\n", "f:2: '#REF!' in column 1 is not a number"},
      {"1 -inf\n", "f:1: '-inf' in column 2 is infinite"},
      {"1e999 2\n", "f:1: '1e999' in column 1 is infinite or out of range"},
      {"1 O 3\n4 5 6\n", "f:1: 'O' is not a number"},
      {"x x 3\n4 5 6\n", "f:1: 'x' is not a number"},
      {"- - -\n4 5 6\n", "f:1: '-' is not a number"},
  });
}

TEST_CASE("an ambiguous grid is refused") {
  check_bad_rasters({
      {"0,1,2,3\n7,3,9,1\n", "f:1: the first row looks like column numbers"},
      {",0,1\n0,7,3\n1,9,1\n", "f:1: the first row looks like column numbers"},
      {"1 7\n2 3\n3 9\n4 1\n", "f:1: the first column looks like row numbers"},
      {"\"\",\"V1\",\"V2\"\n\"1\",7,3\n", "f:1: the first column has no name"},
      {"north 7 3\nsouth 9 1\n", "f:1: 'north' is not a number; remove any row labels"},
      {"1,,3\n,,\n4,5,6\n", "f:2: the row is empty"},
      {"1,,3,\n4,5,6,\n", "f:1: column 4 is empty"},
      {"1\t\t3\n4\t\t6\n", "f:1: column 2 is empty"},
      {"1,234\t5\n", "f:1: the comma in '1,234' may mark"},
      {"1.234;5\n0,5;6\n", "f:2: '0,5' has a comma, but '1.234' on line 1"},
  });
  check_rasters("0 1 2 3/1 2 3 4", {"0 1 2 3\n1 2 3 4"});
  check_rasters("0 1 2 3/7 3 9 1", {"ncols 4\nnrows 2\n0 1 2 3\n7 3 9 1"});
}

TEST_CASE("a header must be whole, and agree with the values") {
  check_bad_rasters({
      {three_by_two, "f:2: no values follow the header"},
      {three_by_two + "1 2 3 4 5", "f:3: the file has 5 values, but its header calls for 3x2"},
      {three_by_two + "1 2 3\n4 5 6\n7", "f:5: the file has 7 values"},
      {three_by_two + "1 2\n4 5 6", "f:3: the row has 2 values, but ncols is 3"},
      {"ncols 2\nnrows 3\n1 2\n3\n4 5 6", "f:4: the row has 1 values"},
      {"ncols 30000\nnrows 30000\n1", "f:3: the file has 1 values"},
      {"ncols 999999999\nnrows 999999999\n1", "f:3: the header claims"},
      {"ncols 1e30\n", "f:1: ncols must be a whole number"},
      {"nrows 2.5\n", "f:1: nrows must be a whole number"},
      {"cellsize 0\n", "f:1: cellsize must be above 0"},
      {"xllcorner east\n", "f:1: xllcorner must be a finite number"},
      {"ncols 1\n1", "f:2: the header lacks nrows"},
      {three_by_two + "ncols 3\n", "f:3: the header gives ncols twice"},
      {three_by_two + "cellsize 1\n1", "f:4: the header must give either xllcorner or xllcenter"},
      {three_by_two + "no_data 0\n1", "f:3: 'no_data' is neither a key"},
  });
}

TEST_CASE("a raster comes back to the last digit, however it was saved") {
  const scratch_folder folder;
  check_seeded([&] {
    const raster grid = arbitrary_raster();
    RC_ASSERT(rows_of(read_raster(folder.write("grid", saved_somehow(grid)))) == rows_of(grid));
  });
}

TEST_CASE("real rasters agree with NumPy" * doctest::skip(!std::filesystem::exists(raster_data))) {
  std::ifstream table(raster_data + "expected.tsv");
  std::string line;
  REQUIRE(std::getline(table, line));
  while (std::getline(table, line)) {
    std::istringstream fields(line);
    const auto next = [&fields] { return *std::istream_iterator<std::string>(fields); };
    CAPTURE(line);
    const raster grid = read_raster(raster_data + next());
    const extent size{std::stoi(next()), std::stoi(next())};
    REQUIRE(grid.size == size);
    const georeference place = grid.location.value_or(georeference{});
    for (const double value : {place.left, place.bottom, place.cell_width}) {
      CHECK(next() == (grid.location ? fmt::format("{}", value) : "-"));
    }
    std::vector<double> known = grid.values;
    CHECK(std::erase_if(known, [](double value) { return std::isnan(value); }) ==
          std::stoul(next()));
    CHECK(std::ranges::min(known) == std::stod(next()));
    CHECK(std::ranges::max(known) == std::stod(next()));
    CHECK(std::reduce(known.begin(), known.end()) ==
          doctest::Approx(std::stod(next())).epsilon(1e-10));
    const point last{size.width - 1, size.height - 1};
    for (const point at : {point{0, 0}, {last.x, 0}, {0, last.y}, last, {37, 10}}) {
      CHECK((std::isnan(grid[at]) ? -9999 : grid[at]) == std::stod(next()));
    }
  }
}

}  // namespace throng::test
