#include "throng/io/life/life_formats.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

bool has_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

bool is_life_header(std::string_view line) { return take(line, "#life") && take(line, "1.0"); }

/// The number of the line that holds a header, or 0 if none is near the top.
std::size_t find_header(text_lines lines) {
  constexpr int max_title_lines = 8;
  for (int titles = 0; titles <= max_title_lines && lines.next();) {
    if (is_rle_header(lines.line()) || is_life_header(lines.line())) return lines.number();
    if (!is_comment(lines.line())) ++titles;
  }
  return 0;
}

/// Whether the line is a title or column names. With no header below it to vouch for that, it
/// must not be mistakable for a damaged header, row or pair of coordinates.
bool is_title(text_lines lines) {
  std::string_view line = lines.line();
  if (is_empty_record(line)) return true;
  if (has_any(line, "=$")) return false;
  if (is_digit(line.back()) && lines.next() && parse_coordinates(lines.line())) return false;
  const std::string_view word{line.begin(), std::ranges::find_if_not(line, is_letter)};
  if (word.find_first_not_of("boxBOX") != std::string_view::npos) return true;
  if (!take(line, "x")) return false;
  take_separator(line);
  return take(line, "y");
}

/// Whether a picture follows the comments below this line. In RLE, `#P` only gives a position.
bool precedes_picture(text_lines lines) {
  while (lines.next() && !is_block_start(lines.line())) {
    if (!is_comment(lines.line())) return !has_any(lines.line(), "=$!0123456789");
  }
  return false;
}

using format_reader = void (*)(text_lines&, life_draft&);

/// Goes by what the line looks meant as, so that a flaw in it is named in its format's terms.
format_reader reader_for(const text_lines& at, bool has_life_header) {
  const std::string_view line = at.line();
  const std::string_view first = line.substr(0, 1);
  const bool has_runs =
      has_any(line, "$!") || (has_any(line, "0123456789") && has_any(line, "boBO"));
  if (is_rle_header(line)) return read_rle;
  if (has_any(first, "0123456789boBO$") && (has_runs || has_any(line, "bB"))) return read_rle;
  if (has_any(first, "0123456789+-")) return read_life_106;
  if (has_any(first, ".*Oo")) return has_life_header ? read_life_105 : read_plaintext;
  at.fail(fmt::format("{} is not RLE, plaintext, Life 1.05 or Life 1.06", quoted(line)));
}

/// Moves to where the pattern starts, noting any rule on the way, and tells its format.
format_reader read_preamble(text_lines& lines, life_draft& draft) {
  const std::size_t header_line = find_header(lines);
  bool has_life_header = false;
  while (lines.next()) {
    const std::string_view line = lines.line();
    if (is_block_start(line) && precedes_picture(lines)) return read_life_105;
    if (is_comment(line)) {
      has_life_header = has_life_header || is_life_header(line);
      draft.read_comment(lines);
    } else if (lines.number() >= header_line && !is_title(lines)) {
      return reader_for(lines, has_life_header);
    }
  }
  if (lines.number() == 0) lines.fail("the file is empty");
  lines.fail("the file holds no cells in RLE, plaintext, Life 1.05 or Life 1.06");
}

}  // namespace

life_draft read_any_life_format(text_lines lines) {
  life_draft draft;
  const format_reader read_cells = read_preamble(lines, draft);
  read_cells(lines, draft);
  return draft;
}

}  // namespace throng::detail
