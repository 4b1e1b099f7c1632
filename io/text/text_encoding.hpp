#pragma once

#include <string>

#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

/// The text of a file that a spreadsheet saved as UTF-16, UTF-8 or Windows-1252. Throws input_error
/// if it is none of them.
std::string as_utf8(std::string bytes, const text_position& file);

}  // namespace throng::detail
