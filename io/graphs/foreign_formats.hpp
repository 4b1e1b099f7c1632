#pragma once

#include "throng/io/text/byte_stream.hpp"
#include "throng/io/text/line_stream.hpp"

// What is not read, but might pass for a list of edges. Each throws input_error with its name.
namespace throng::detail {

void refuse_archive(const byte_stream& bytes);

/// Tells by the line that the cursor is on.
void refuse_marked_format(const text_lines& at);

/// Tells by the lines to come.
void refuse_lgl(line_stream& lines);

}  // namespace throng::detail
