#include "examples/life_board.hpp"

#include <string>
#include <utility>

#include <throng/io/png_writer.hpp>
#include <throng/io/rle_writer.hpp>

namespace examples {

using namespace throng;

life_board life_board::declare(model& m) {
  m.default_steps(100);
  life_board board;
  board.seed = m.seed();
  board.size = m.parameter("size", extent{1024, 1024}, "the board, which is a torus");
  board.density = m.parameter("density", 0.5, "the share of cells alive at the start", {0, 1});
  board.rule = life_rule::parse(m.parameter("rule", "B3/S23", "neighbors for birth and survival"));
  const auto file = m.optional_parameter<std::string>(
      "pattern", "an RLE, plaintext or Life 1.05 or 1.06 file to center on an empty board");

  if (file) {
    const life_pattern pattern = read_life_pattern(*file);
    if (pattern.torus && !m.is_given("size")) board.size = *pattern.torus;
    if (pattern.rule && !m.is_given("rule")) board.rule = *pattern.rule;
    board.pattern = pattern.centered_on(board.size);
    board.density =
        static_cast<double>(pattern.population()) / static_cast<double>(board.size.area());
  }
  if (board.size.width < 3 || board.size.height < 3) {
    throw input_error("the board must be at least 3x3, for a cell to have eight neighbors");
  }
  return board;
}

void life_board::declare_outputs(model& m, std::function<void(bit_image&)> draw) const {
  const auto picture = [size = size, draw = std::move(draw)] {
    bit_image image{size};
    draw(image);
    return image;
  };
  m.output("final.rle", [=, rule = rule](const auto& path) { write_rle(path, picture(), rule); });
  m.output("final.png", [=](const auto& path) { write_png(path, picture()); });
}

}  // namespace examples
