#pragma once

#include <string>
#include <string_view>

#include "throng/io/life_pattern.hpp"
#include "throng/support/errors.hpp"

namespace throng::test {

/// A pattern on one line, such as ".O./..O/OOO".
inline std::string picture_of(const life_pattern& pattern) {
  std::string picture;
  for (std::int32_t y = 0; y < pattern.size().height; ++y) {
    if (y > 0) picture += '/';
    for (std::int32_t x = 0; x < pattern.size().width; ++x) {
      picture += pattern.alive({x, y}) ? 'O' : '.';
    }
  }
  return picture;
}

/// The picture of a file named "f" with this content, or else the message that refuses it.
inline std::string picture_or_refusal(std::string_view text) {
  try {
    return picture_of(parse_life_pattern(text, "f"));
  } catch (const input_error& error) {
    return error.what();
  }
}

}  // namespace throng::test
