#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

/// Sees to it that the commas and points in a table's numbers mean one thing.
class decimal_marks {
public:
  explicit decimal_marks(char separator)
      : is_comma_decimal_(separator == ';'), is_point_decimal_(separator != ';') {}

  void note(const text_position& at, std::string_view number);

  /// From then on, numbers without a comma need not be noted.
  bool has_point() const { return first_point_ && is_point_decimal_; }

  /// Throws input_error if a mark may be for thousands as well as for decimals.
  void check() const;

private:
  struct sighting {
    text_position at;
    std::string number;
  };

  std::optional<sighting> first_comma_;
  std::optional<sighting> first_point_;
  bool is_comma_decimal_;
  bool is_point_decimal_;
};

}  // namespace throng::detail
