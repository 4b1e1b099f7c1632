#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace throng::detail {

/// Nothing unless all of the text is a number in C's spelling, and fits.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional{number}
                                                                  : std::nullopt;
}

}  // namespace throng::detail
