#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "throng/support/ascii.hpp"
#include "throng/support/parse_number.hpp"

// Scanning of ASCII text, whatever the locale. Each `take` skips blanks, and on a match removes
// what it matched from the front of `rest`; otherwise it leaves `rest` as it was.
namespace throng::detail {

/// Space and the control characters, among them the end-of-file mark of DOS.
constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

std::string_view trimmed(std::string_view text);

/// Matches `word`, which is in lower case, against text in any case.
bool take(std::string_view& rest, std::string_view word);

/// A comma or a semicolon.
bool take_separator(std::string_view& rest);

/// A decimal integer with an optional sign. One too large saturates, and so fails a range check.
std::optional<std::int32_t> take_integer(std::string_view& rest);

/// The text up to the next blank. Empty at the end.
std::string_view take_word(std::string_view& rest);

/// Nothing unless the text is all digits, and fits.
inline std::optional<std::uint64_t> parse_digits(std::string_view text) {
  return parse_number<std::uint64_t>(text);
}

/// Whether the line is what a spreadsheet saves for an empty row.
bool is_empty_record(std::string_view line);

/// Input as a message shows it: in quotes, cut short, and safe to print.
std::string quoted(std::string_view text);

}  // namespace throng::detail
