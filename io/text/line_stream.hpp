#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "throng/io/text/byte_stream.hpp"
#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

/// The lines of a text that is too large to hold. They may end in LF, CRLF or CR. A view that it
/// gives out lasts until the next call that is not const.
class line_stream {
public:
  /// Enough for a vertex with ten million neighbors.
  static constexpr std::size_t max_line_bytes = std::size_t{128} << 20;
  /// How far past the end of `ahead()` it is safe to load.
  static constexpr std::size_t padding = 8;

  /// Skips a UTF-8 byte order mark. Throws input_error, now or later, for what is not text.
  explicit line_stream(byte_stream& bytes);

  /// Moves to the next line, which may be blank. False at the end.
  bool next();
  std::string_view line() const { return line_; }

  text_position position() const { return {bytes_.path(), number_}; }
  [[noreturn]] void fail(std::string_view cause) const { position().fail(cause); }

  /// Some of the lines to come, each with an LF. Empty only at the end.
  std::string_view ahead() {
    if (start_ == lines_end_) refill();
    return {buffer_.data() + start_, lines_end_ - start_};
  }
  /// Passes over the first lines of `ahead()`.
  void skip(std::size_t bytes, std::size_t lines) {
    start_ += bytes;
    number_ += lines;
  }

  /// Like `ahead()`, but enough to tell a format by.
  std::string_view preview();
  /// Whether `ahead()` is all that is left.
  bool has_read_all() const { return has_read_all_; }

private:
  void refill();
  void read_chunk();

  byte_stream& bytes_;
  std::vector<char> buffer_;
  std::size_t start_ = 0;
  std::size_t lines_end_ = 0;
  std::size_t end_ = 0;
  bool has_read_all_ = false;
  std::string_view line_;
  std::size_t number_ = 0;
};

}  // namespace throng::detail
