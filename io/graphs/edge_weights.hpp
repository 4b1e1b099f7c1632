#pragma once

#include <string_view>

#include "throng/io/tables/decimal_marks.hpp"

namespace throng::detail {

/// The weight in a cell, or 1 if it is missing. Throws input_error unless it is a finite number.
/// The caller checks the marks at the end of the file.
double read_weight(std::string_view cell, const text_position& at, decimal_marks& marks);

}  // namespace throng::detail
