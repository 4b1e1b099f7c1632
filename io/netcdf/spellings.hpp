#pragma once

#include <algorithm>
#include <ranges>
#include <string_view>

#include "throng/io/text/text_scan.hpp"

namespace throng::detail {

/// Whether a word is, in any letter case, one of a list with blanks between.
inline bool is_among(std::string_view word, std::string_view spellings) {
  return std::ranges::any_of(std::views::split(spellings, ' '), [&](const auto& each) {
    return std::ranges::equal(word, each, {}, to_lower, to_lower);
  });
}

}  // namespace throng::detail
