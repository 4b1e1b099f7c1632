#include <fmt/core.h>

#include "throng/io/life/life_formats.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

/// Rows drawn with a character to a cell, as in plaintext and in a block of Life 1.05.
class drawing {
public:
  explicit drawing(point corner = {}) : left_(corner.x), y_(corner.y) {}

  void skip_rows(std::size_t count) { y_ += static_cast<std::int64_t>(count); }

  void read_row(const text_lines& at, life_draft& draft) {
    if (has_rows_ && indent_ != at.indent()) {
      at.fail("the row is indented unlike the one above; write dead cells as '.'");
    }
    indent_ = at.indent();
    has_rows_ = true;
    std::int64_t x = left_;
    for (const char cell : at.line()) {
      if (cell == '*' || to_lower(cell) == 'o') {
        draft.add_run(at, x, y_, 1);
      } else if (cell != '.') {
        at.fail(
            fmt::format("{} is not a cell; expected . (dead), O or * (alive)", quoted({&cell, 1})));
      }
      ++x;
    }
    ++y_;
  }

private:
  std::int64_t left_;
  std::int64_t y_;
  std::size_t indent_ = 0;
  bool has_rows_ = false;
};

point block_corner(const text_lines& at) {
  const std::string_view position = at.line().substr(2);
  if (position.empty()) return {};
  if (const auto corner = parse_coordinates(position)) return *corner;
  at.fail(fmt::format("expected '#P x y' with two integers, found {}", quoted(at.line())));
}

}  // namespace

bool is_block_start(std::string_view line) {
  return take(line, "#p") && (line.empty() || !is_letter(line.front()));
}

void read_life_105(text_lines& lines, life_draft& draft) {
  drawing block;
  do {
    if (is_block_start(lines.line())) {
      block = drawing(block_corner(lines));
    } else if (is_comment(lines.line())) {
      draft.read_comment(lines);
    } else {
      block.read_row(lines, draft);
    }
  } while (lines.next());
}

void read_plaintext(text_lines& lines, life_draft& draft) {
  drawing whole;
  std::size_t rows = 0;
  std::size_t rows_after_a_gap = 0;
  std::size_t previous_line = lines.number() - 1;
  do {
    // Here, unlike in Life 1.05, a blank line is a row of dead cells.
    const std::size_t blank_lines = lines.number() - previous_line - 1;
    previous_line = lines.number();
    whole.skip_rows(blank_lines);
    if (is_block_start(lines.line())) lines.fail("the rows above have no '#P' line of their own");
    if (is_comment(lines.line())) continue;
    whole.read_row(lines, draft);
    ++rows;
    if (blank_lines > 0) ++rows_after_a_gap;
  } while (lines.next());

  if (rows > 2 && rows_after_a_gap == rows - 1) {
    lines.fail("blank lines part all the rows; delete them, or write '.' on those that are rows");
  }
}

}  // namespace throng::detail
