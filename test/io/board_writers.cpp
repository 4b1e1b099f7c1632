#include <cstdio>
#include <filesystem>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <png.h>
#include <unistd.h>

#include "test/support/seeded_property.hpp"
#include "throng/io/life_pattern.hpp"
#include "throng/io/png_writer.hpp"
#include "throng/io/rle_writer.hpp"
#include "throng/io/text/whole_file.hpp"

namespace throng::test {
namespace {

struct scratch_board_file {
  std::string path =
      std::filesystem::temp_directory_path() / ("throng-board-" + std::to_string(getpid()));

  ~scratch_board_file() { std::remove(path.c_str()); }
  std::string content() const { return detail::read_file(path, 1U << 20U); }
};

/// Asks for the cells in reading order.
bit_image image_of(extent size, auto is_set) {
  bit_image image(size);
  for (std::int32_t y = 0; y < size.height; ++y) {
    for (std::int32_t x = 0; x < size.width; ++x) {
      if (is_set(point{x, y})) image.set({x, y});
    }
  }
  return image;
}

/// Empty to full, and often as wide as a whole number of words or one cell off.
bit_image arbitrary_board() {
  const extent size{*rc::gen::oneOf(rc::gen::inRange(1, 200), rc::gen::element(63, 64, 65, 128)),
                    *rc::gen::inRange(1, 20)};
  std::bernoulli_distribution alive(*rc::gen::element(0.0, 0.005, 0.5, 0.995, 1.0));
  std::mt19937 random(*rc::gen::arbitrary<std::uint32_t>());
  return image_of(size, [&](point) { return alive(random); });
}

bit_image read_png(const std::string& path) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  RC_ASSERT(png_image_begin_read_from_file(&png, path.c_str()) != 0);
  std::vector<png_byte> gray(PNG_IMAGE_SIZE(png));
  RC_ASSERT(png_image_finish_read(&png, nullptr, gray.data(), 0, nullptr) != 0);
  return image_of({static_cast<std::int32_t>(png.width), static_cast<std::int32_t>(png.height)},
                  [pixel = gray.begin()](point) mutable { return *pixel++ == 255; });
}

}  // namespace

TEST_CASE_FIXTURE(scratch_board_file, "RLE is written in its shortest form") {
  bit_image board({5, 6});
  for (const point cell : {point{1, 1}, {2, 1}, {4, 4}}) board.set(cell);
  CHECK(board.test({4, 4}));
  CHECK_FALSE(board.test({3, 4}));
  write_rle(path, board, {});
  CHECK(content() == "x = 5, y = 6, rule = B3/S23:T5,6\n$b2o3$4bo!\n");
}

TEST_CASE_FIXTURE(scratch_board_file, "a board comes back from RLE where it was") {
  check_seeded([&] {
    const bit_image board = arbitrary_board();
    const life_rule rule{*rc::gen::inRange(0U, 1U << 18U)};
    write_rle(path, board, rule);

    const life_pattern read = read_life_pattern(path).centered_on(board.size());
    RC_ASSERT(read.rule == rule);
    RC_ASSERT(read.torus == board.size());
    RC_ASSERT(image_of(read.size(), [&](point cell) { return read.alive(cell); }) == board);
    std::istringstream lines(content());
    for (std::string line; std::getline(lines, line);) RC_ASSERT(line.size() <= 70U);
  });
}

TEST_CASE_FIXTURE(scratch_board_file, "a board comes back from PNG with a pixel a cell") {
  check_seeded([&] {
    const bit_image board = arbitrary_board();
    write_png(path, board);
    RC_ASSERT(read_png(path) == board);
  });
}

TEST_CASE_FIXTURE(scratch_board_file,
                  "a PNG may pass libpng's default of a million pixels a side") {
  CHECK_NOTHROW(write_png(path, bit_image({1'000'001, 1})));
  CHECK_THROWS_WITH(write_png(path, bit_image({0, 0})), doctest::Contains(path.c_str()));
}

TEST_CASE("a writer names the path that it cannot open") {
  const char* const message = "absent/board: cannot write: No such file or directory";
  CHECK_THROWS_WITH(write_rle("absent/board", bit_image({1, 1}), {}), message);
  CHECK_THROWS_WITH(write_png("absent/board", bit_image({1, 1})), message);
}

TEST_CASE("a full disk is reported, whether it shows in a write or at the close" *
          doctest::skip(!std::filesystem::exists("/dev/full"))) {
  const char* const message = "/dev/full: cannot write: No space left on device";
  std::mt19937 random(1);
  for (const extent size : {extent{8, 8}, {512, 512}}) {
    const bit_image board = image_of(size, [&](point) { return random() % 2 == 0; });
    CHECK_THROWS_WITH(write_rle("/dev/full", board, {}), message);
    CHECK_THROWS_WITH(write_png("/dev/full", board), message);
  }
}

}  // namespace throng::test
