#pragma once

#include <cstddef>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

/// Whether the line holds more than a comment or separators.
bool is_filled_table_line(std::string_view line);

/// Moves to the next such line. False at the end.
bool next_table_line(auto& lines) {
  while (lines.next()) {
    if (is_filled_table_line(lines.line())) return true;
  }
  return false;
}

/// Throws input_error if the line could fall into far more cells than a table has columns. Each
/// would take many times its bytes, and gzip makes such a line of next to nothing.
void require_few_cells(std::string_view line, const text_position& at);

/// Whether the line is a comment, rather than a row that starts with the likes of `#N/A`.
bool is_table_comment(std::string_view line);

/// The mark of a comment that has no blank after it, as in `#love`. Empty for any other line.
std::string_view mark_that_may_start_name(std::string_view line);

/// For the first cell of such a line.
[[noreturn]] void refuse_as_name_or_comment(const text_position& at, std::string_view cell);

/// A line of a table, cut into cells without their blanks and quotes.
class table_row {
public:
  /// Chooses the separator that finds the most numbers in this line.
  explicit table_row(std::string_view line);
  table_row(std::string_view line, char separator);

  /// From the next line on, the blanks inside a cell's quotes are part of it.
  void keep_quoted_blanks() { keeps_quoted_blanks_ = true; }

  /// Takes another line, with the same separator.
  void split(std::string_view line);

  /// A semicolon, a tab, a comma, or a space for any run of blanks.
  char separator() const { return separator_; }
  std::span<const std::string_view> cells() const& { return cells_; }
  /// Without the empty cells at the end.
  std::span<const std::string_view> filled() const&;
  /// A cell may lie in the row itself.
  void cells() && = delete;
  void filled() && = delete;

  /// Whether the line ends inside quotes.
  bool is_open() const { return is_open_; }
  /// Whether a cell goes on after its closing quote. Such a cell keeps its quotes.
  bool has_stray_quote() const { return has_stray_quote_; }

  /// How many cells hold a number or a mark for a missing one.
  std::size_t values() const;
  /// How many hold anything else.
  std::size_t words() const;

private:
  /// Returns where the cell at the start of the text ends.
  const char* add_quoted_cell(std::string_view text);
  std::string_view with_single_quotes(std::string_view doubled);

  char separator_;
  std::vector<std::string_view> cells_;
  /// The cells that differ from their text in the line. A list, since they must stay in place.
  std::forward_list<std::string> rewritten_;
  bool keeps_quoted_blanks_ = false;
  bool is_open_ = false;
  bool has_stray_quote_ = false;
};

}  // namespace throng::detail
