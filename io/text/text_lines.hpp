#pragma once

#include <cstddef>
#include <string_view>

namespace throng::detail {

/// A line of a file, for messages.
struct text_position {
  std::string_view file_name;
  /// From 1, or 0 for the file as a whole.
  std::size_t line = 0;

  /// Throws input_error with "FILE:LINE: cause" or "FILE: cause".
  [[noreturn]] void fail(std::string_view cause) const;
};

/// Throws input_error if these bytes of a file are UTF-16 or binary data.
void require_text(std::string_view bytes, const text_position& at);

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A cursor over the lines of a text, which end in LF, CRLF or CR. It starts before the first
/// line and owns nothing, so a copy looks ahead.
class text_lines {
public:
  /// Skips a UTF-8 byte order mark. Throws input_error for UTF-16 and for binary data.
  text_lines(std::string_view text, std::string_view file_name);

  /// Moves to the next line that is not blank. False at the end, where it stays on the last one.
  bool next();

  /// The line without the blanks around it, so never empty.
  std::string_view line() const { return line_; }
  /// With those blanks, for tables in which a tab ends a cell.
  std::string_view whole_line() const { return whole_line_; }
  std::size_t indent() const { return static_cast<std::size_t>(line_.data() - whole_line_.data()); }

  /// From 1, counting blank lines.
  std::size_t number() const { return number_; }

  text_position position() const { return {file_name_, number_}; }
  [[noreturn]] void fail(std::string_view cause) const { position().fail(cause); }

private:
  std::string_view file_name_;
  std::string_view unread_;
  std::string_view line_;
  std::string_view whole_line_;
  std::size_t number_ = 0;
};

}  // namespace throng::detail
