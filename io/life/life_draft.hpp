#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "throng/actors/geometry.hpp"
#include "throng/io/life/cell_runs.hpp"
#include "throng/io/life_rule.hpp"
#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

/// Bounds sides, run counts and coordinates. Twice this still fits an extent.
inline constexpr std::int32_t max_pattern_side = 1'000'000'000;

/// What the readers of every format gather from a file. Errors point at the line that `at` is on.
struct life_draft {
  std::vector<cell_run> runs;
  std::optional<extent> declared_size;
  std::optional<life_rule> rule;
  std::optional<extent> torus;

  /// Adds live cells from (x, y) rightwards.
  void add_run(const text_lines& at, std::int64_t x, std::int64_t y, std::int64_t length);

  /// Reads a rule with an optional torus, as in `B3/S23:T72,48`.
  void set_rule(const text_lines& at, std::string_view text);

  /// Takes the rule from an `#R` or `#N` line that states one, and ignores other comments.
  void read_comment(const text_lines& at);
};

constexpr bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with('!');
}

/// Two integers, apart by blanks, a comma or a semicolon, if that is all of `text`.
std::optional<point> parse_coordinates(std::string_view text);

}  // namespace throng::detail
