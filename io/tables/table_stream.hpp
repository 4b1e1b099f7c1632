#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/line_stream.hpp"

namespace throng::detail {

/// The rows of a table below its header. A quoted cell may span lines.
class table_stream {
public:
  /// Moves past `header_line`. `header` is empty if that line is a title or there is none.
  table_stream(line_stream& lines, char separator, std::size_t header_line,
               std::vector<std::string> header);

  void keep_quoted_blanks() { row_.keep_quoted_blanks(); }

  /// Is shown each line that is skipped.
  std::function<void(const text_position&, std::string_view)> on_comment;

  /// Passes over comments, empty rows and repeats of the header. False at the end.
  bool next();

  /// Empty past the last.
  std::string_view operator[](std::size_t column) const {
    return column < row_.cells().size() ? row_.cells()[column] : "";
  }
  /// Without the empty cells at the end.
  std::size_t width() const { return width_; }
  /// Where the row starts.
  const text_position& position() const { return at_; }

private:
  void join_quoted_lines();
  void refuse_doubtful_comment();

  line_stream& lines_;
  std::vector<std::string> header_;
  table_row row_;
  std::size_t width_ = 0;
  std::string joined_;
  text_position at_;
};

}  // namespace throng::detail
