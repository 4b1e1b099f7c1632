#include "throng/io/life/life_draft.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

/// Reads what follows the colon in Golly's notation for bounded grids.
extent parse_torus(const text_lines& at, std::string_view text) {
  const auto refuse = [&](std::string_view cause) {
    at.fail(fmt::format("topology {}: {}; expected a torus such as T72,48", quoted(text), cause));
  };
  std::string_view rest = text;
  if (take(rest, "p")) refuse("a bounded plane is not supported");
  if (take(rest, "k")) refuse("a Klein bottle is not supported");
  if (take(rest, "c")) refuse("a cross-surface is not supported");
  if (take(rest, "s")) refuse("a sphere is not supported");
  if (!take(rest, "t")) refuse("the letter is unknown");

  const auto take_side = [&] {
    const std::int32_t side = take_integer(rest).value_or(-1);
    if (side < 0) refuse("a side is missing or negative");
    if (side == 0) refuse("a side of zero (an infinite tube) is not supported");
    if (side > max_pattern_side) refuse(fmt::format("a side is above {}", max_pattern_side));
    if (take(rest, "+") || take(rest, "-")) refuse("a shifted edge is not supported");
    return side;
  };
  const std::int32_t width = take_side();
  const std::int32_t height = take_separator(rest) ? take_side() : width;
  if (!rest.empty()) refuse(fmt::format("{} follows the size", quoted(rest)));
  return {width, height};
}

}  // namespace

void life_draft::add_run(const text_lines& at, std::int64_t x, std::int64_t y,
                         std::int64_t length) {
  if (std::max({-x, -y, x + length - 1, y}) > max_pattern_side) {
    at.fail(fmt::format("a cell lies more than {} from the origin", max_pattern_side));
  }
  const cell_run run{.y = static_cast<std::int32_t>(y),
                     .begin = static_cast<std::int32_t>(x),
                     .end = static_cast<std::int32_t>(x + length)};
  if (!runs.empty() && runs.back().y == run.y && runs.back().end == run.begin) {
    runs.back().end = run.end;
  } else {
    runs.push_back(run);
  }
}

void life_draft::set_rule(const text_lines& at, std::string_view text) {
  const std::size_t colon = text.find(':');
  try {
    rule = life_rule::parse(trimmed(text.substr(0, colon)));
  } catch (const input_error& error) {
    at.fail(error.what());
  }
  if (colon != std::string_view::npos) torus = parse_torus(at, trimmed(text.substr(colon + 1)));
}

void life_draft::read_comment(const text_lines& at) {
  std::string_view rest = at.line();
  if (take(rest, "#n")) {
    // Alone it means the normal rule; with text it names the pattern.
    if (rest.empty() && !rule) rule = life_rule{};
  } else if (take(rest, "#r")) {
    // In RLE the same letter may give a position, and a word may merely start with it.
    take(rest, "ule");
    const bool is_word = rest.empty() || is_letter(rest.front());
    if (!take(rest, "=")) take(rest, ":");
    if (!is_word && !parse_coordinates(rest)) set_rule(at, rest);
  }
}

std::optional<point> parse_coordinates(std::string_view text) {
  const auto x = take_integer(text);
  const bool apart = take_separator(text) || (!text.empty() && is_blank(text.front()));
  const auto y = take_integer(text);
  take_separator(text);
  if (!x || !apart || !y || !text.empty()) return std::nullopt;
  return point{*x, *y};
}

}  // namespace throng::detail
