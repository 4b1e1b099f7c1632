#include "throng/io/life_pattern.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "pictures.hpp"
#include "test/support/seeded_property.hpp"
#include "throng/io/text/whole_file.hpp"

namespace throng::test {
namespace {

const std::string life_data = THRONG_SHARED_DATA "/life/";

}  // namespace

TEST_CASE("a vast pattern costs no more than its file") {
  const life_pattern rows = parse_life_pattern("1000000000o999999999$1000000000o!");
  CHECK(rows.size() == extent{1'000'000'000, 1'000'000'000});
  CHECK(rows.population() == 2'000'000'000);
  CHECK(rows.alive({999'999'999, 999'999'999}));
  CHECK_FALSE(rows.alive({5, 5}));

  const life_pattern corners = parse_life_pattern("-1000000000 -1000000000\n1000000000 1000000000");
  CHECK(corners.alive({0, 0}));
  CHECK(corners.alive({2'000'000'000, 2'000'000'000}));
  using limits = std::numeric_limits<std::int32_t>;
  CHECK_FALSE(corners.alive({limits::min(), limits::max()}));
}

TEST_CASE("exactly the listed cells are alive") {
  check_seeded([] {
    constexpr std::int32_t side = 24;
    const auto coordinate = rc::gen::inRange(0, side);
    auto cells =
        *rc::gen::container<std::vector<point>>(rc::gen::construct<point>(coordinate, coordinate));
    cells.push_back({0, 0});  // Pins the bounding box.
    std::string file;
    for (const auto [x, y] : cells) file += std::to_string(x - 9) + ' ' + std::to_string(y) + '\n';

    const life_pattern pattern = parse_life_pattern(file);
    const std::set<point> expected(cells.begin(), cells.end());
    RC_ASSERT(pattern.population() == expected.size());
    for (std::int32_t y = -1; y <= side; ++y) {
      for (std::int32_t x = -1; x <= side; ++x) {
        RC_ASSERT(pattern.alive({x, y}) == expected.contains({x, y}));
      }
    }
  });
}

TEST_CASE("centering keeps a pattern's margins where they fit") {
  const life_pattern pattern = parse_life_pattern("x = 4, y = 1\n2o!", "pair.rle");
  CHECK(picture_of(pattern.centered_on({6, 3})) == "....../.OO.../......");
  CHECK(picture_of(pattern.centered_on({4, 1})) == "OO..");
  CHECK(picture_of(pattern.centered_on({2, 2})) == "OO/..");
  CHECK(picture_of(parse_life_pattern("x = 9, y = 9\n8$8bo!").centered_on({3, 1})) == ".O.");
  CHECK_THROWS_WITH_AS(
      pattern.centered_on({1, 5}),
      "pair.rle: the live cells span 2x1 and the board is 1x5; use --size 2x5 or more",
      input_error);
}

TEST_CASE("an unreadable path is refused with the cause") {
  CHECK_THROWS_WITH_AS(read_life_pattern("absent.rle"),
                       "absent.rle: cannot read: No such file or directory", input_error);
  CHECK_THROWS_WITH_AS(read_life_pattern("."), ".: cannot read: Is a directory", input_error);
  CHECK_THROWS_WITH_AS(read_life_pattern("/dev/zero"), doctest::Contains("binary"), input_error);
  CHECK_THROWS_WITH_AS(detail::read_file("/dev/zero", 1U << 20U),
                       "/dev/zero: the file is larger than 1 MiB", input_error);
}

TEST_CASE("published patterns load with their known populations" *
          doctest::skip(!std::filesystem::exists(life_data))) {
  std::ifstream table(life_data + "expected.tsv");
  table.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  std::string file;
  std::string rule;
  extent board;
  int generation = 0;
  std::uint64_t population = 0;
  int checked = 0;
  while (table >> file >> rule >> board.width >> board.height >> generation >> population) {
    if (generation != 0) continue;
    CAPTURE(file);
    const life_pattern pattern = read_life_pattern(life_data + file).centered_on(board);
    CHECK(pattern.rule.value_or(life_rule{}).text() == rule);
    CHECK(pattern.torus.value_or(board) == board);
    CHECK(pattern.population() == population);
    CHECK(std::ranges::count(picture_of(pattern), 'O') == population);
    ++checked;
  }
  CHECK(checked > 0);
}

}  // namespace throng::test
