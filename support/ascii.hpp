#pragma once

#include <algorithm>
#include <string_view>

// Unlike those of <cctype>, these do not depend on the locale.
namespace throng::detail {

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Whether the text, in any case, is `word`, which is in lower case.
constexpr bool is_word(std::string_view text, std::string_view word) {
  return std::ranges::equal(text, word, {}, to_lower);
}

}  // namespace throng::detail
