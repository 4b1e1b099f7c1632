#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <throng/io/bit_image.hpp>
#include <throng/io/life_pattern.hpp>
#include <throng/io/life_rule.hpp>
#include <throng/throng.hpp>

// What the Life models have in common: their flags, their first board and their output.

namespace examples {

struct life_board {
  throng::extent size;
  throng::life_rule rule;
  std::optional<throng::life_pattern> pattern;
  double density = 0;
  std::uint64_t seed = 0;

  /// Declares the parameters, and reads the pattern if one is given.
  static life_board declare(throng::model& m);

  bool starts_alive(throng::point at) const {
    return pattern ? pattern->alive(at) : throng::random_for(seed, at.y, at.x).chance(density);
  }

  /// Declares `final.rle` and `final.png`; `draw` sets the cells that are alive.
  void declare_outputs(throng::model& m, std::function<void(throng::bit_image&)> draw) const;
};

}  // namespace examples
