#pragma once

#include <optional>
#include <string_view>

namespace throng::detail {

/// Takes a value to `value * scale + offset`.
struct linear_map {
  double scale = 1;
  double offset = 0;

  double operator()(double value) const { return value * scale + offset; }
  double inverse(double value) const { return (value - offset) / scale; }
};

/// Nothing unless the units are spelt alike, or are both temperatures.
std::optional<linear_map> conversion(std::string_view from, std::string_view to);

}  // namespace throng::detail
