#include "throng/io/text/text_lines.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

std::string_view take_line(std::string_view& unread) {
  const std::string_view line{
      unread.begin(), std::ranges::find_if(unread, [](char c) { return c == '\n' || c == '\r'; })};
  unread.remove_prefix(line.size());
  // CR CR LF is a CRLF that was written in text mode on Windows.
  for (const std::string_view ending : {"\n", "\r\n", "\r\r\n", "\r"}) {
    if (!unread.starts_with(ending)) continue;
    unread.remove_prefix(ending.size());
    break;
  }
  return line;
}

}  // namespace

void text_position::fail(std::string_view cause) const {
  throw input_error(line == 0 ? fmt::format("{}: {}", file_name, cause)
                              : fmt::format("{}:{}: {}", file_name, line, cause));
}

void require_text(std::string_view bytes, const text_position& at) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    at.fail("the file is UTF-16; save it as UTF-8 or ASCII");
  }
  if (bytes.find('\0') != std::string_view::npos) {
    at.fail("the file is binary, compressed or UTF-16; expected UTF-8 or ASCII text");
  }
}

text_lines::text_lines(std::string_view text, std::string_view file_name)
    : file_name_(file_name), unread_(text) {
  require_text(text, position());
  take(unread_, byte_order_mark);
}

bool text_lines::next() {
  for (std::size_t number = number_ + 1; !unread_.empty(); ++number) {
    const std::string_view whole = take_line(unread_);
    const std::string_view content = trimmed(whole);
    if (content.empty()) continue;
    line_ = content;
    whole_line_ = whole;
    number_ = number;
    return true;
  }
  return false;
}

}  // namespace throng::detail
