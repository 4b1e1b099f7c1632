#include "throng/io/text/text_scan.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include <fmt/core.h>

namespace throng::detail {
namespace {

std::string_view after_blanks(std::string_view text) {
  return {std::ranges::find_if_not(text, is_blank), text.end()};
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return after_blanks(text);
}

bool take(std::string_view& rest, std::string_view word) {
  const std::string_view text = after_blanks(rest);
  if (!is_word(text.substr(0, word.size()), word)) return false;
  rest = text.substr(word.size());
  return true;
}

bool take_separator(std::string_view& rest) { return take(rest, ",") || take(rest, ";"); }

std::optional<std::int32_t> take_integer(std::string_view& rest) {
  std::string_view text = after_blanks(rest);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || !is_digit(text.front())) return std::nullopt;

  // from_chars leaves the value alone when it overflows.
  std::int32_t magnitude = std::numeric_limits<std::int32_t>::max();
  rest = {std::from_chars(text.begin(), text.end(), magnitude).ptr, text.end()};
  return negative ? -magnitude : magnitude;
}

std::string_view take_word(std::string_view& rest) {
  const std::string_view text = after_blanks(rest);
  rest = {std::ranges::find_if(text, is_blank), text.end()};
  return {text.begin(), rest.begin()};
}

bool is_empty_record(std::string_view line) {
  return line.find_first_not_of(",;\" \t") == std::string_view::npos;
}

std::string quoted(std::string_view text) {
  constexpr std::size_t max_shown = 40;
  std::string shown;
  for (const char c : text.substr(0, max_shown)) {
    const bool printable = c >= ' ' && c <= '~';
    shown += printable ? std::string{c} : fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
  }
  return fmt::format("'{}{}'", shown, text.size() > max_shown ? "..." : "");
}

}  // namespace throng::detail
