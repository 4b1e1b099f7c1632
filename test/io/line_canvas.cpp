#include "throng/io/line_canvas.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <string>

#include <doctest/doctest.h>

namespace throng::test {
namespace {

constexpr color blank_paper = rgb(0xffffff);
constexpr std::array red_to_blue{rgb(0xff0000), rgb(0x0000ff)};

/// A character for each pixel, row by row: # where there is any ink.
std::string inked(const line_canvas& canvas) {
  std::string marks;
  for (const color each : canvas.develop(blank_paper, red_to_blue).pixels) {
    marks += each == blank_paper ? '.' : '#';
  }
  return marks;
}

}  // namespace

TEST_CASE("a line inks the pixels that it runs through, and a dot those that it covers") {
  line_canvas canvas{{5, 4}};
  CHECK(inked(canvas) == std::string(20, '.'));
  canvas.add_line({2.5, 0.5}, {0.5, 0.5});
  canvas.add_line({4.5, 1.5}, {4.5, 3.5});
  canvas.add_line({1, 3}, {1, 3});
  CHECK(inked(canvas) ==
        "###.."
        "....#"
        "##..#"
        "##..#");
}

TEST_CASE("a line between two rows of pixels is shared by them, and shades mix where lines cross") {
  line_canvas canvas{{3, 5}};
  canvas.add_line({0, 1}, {3, 1}, {.shade = 0});
  canvas.add_line({0, 3.5}, {3, 3.5}, {.shade = 0});
  canvas.add_line({2.5, 3.5}, {2.5, 5}, {.shade = 1});
  const picture made = canvas.develop(blank_paper, red_to_blue);
  const auto at = [&](std::size_t x, std::size_t y) { return made.pixels[3 * y + x]; };
  CHECK(at(0, 0) == at(0, 1));
  CHECK(at(0, 0).green > at(0, 3).green);
  CHECK(at(0, 3).red == 255);
  CHECK(at(2, 4).blue == 255);
  CHECK(at(2, 3).red == at(2, 3).blue);
  CHECK(at(2, 3).green < at(0, 3).green);
}

TEST_CASE("a canvas drops what lies off it, or nowhere") {
  line_canvas canvas{{3, 2}};
  canvas.add_line({-1e12, 1.5}, {1e12, 1.5});
  canvas.add_line({-9, -9}, {40, -3});
  canvas.add_line({1, 0}, {std::numeric_limits<double>::quiet_NaN(), 0});
  canvas.add_line({1, 0}, {1, std::numeric_limits<double>::infinity()});
  CHECK(inked(canvas) == "...###");
}

}  // namespace throng::test
