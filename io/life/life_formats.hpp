#pragma once

#include <string_view>

#include "throng/io/life/life_draft.hpp"
#include "throng/io/text/text_lines.hpp"

namespace throng::detail {

/// Skips titles and comments, tells the format by the line after them, and calls its reader.
life_draft read_any_life_format(text_lines lines);

// Each reader starts on the cursor's current line and reads to the end of the pattern.
void read_rle(text_lines& lines, life_draft& draft);
void read_plaintext(text_lines& lines, life_draft& draft);
void read_life_105(text_lines& lines, life_draft& draft);
void read_life_106(text_lines& lines, life_draft& draft);

/// Whether the line starts with `x =`, `y =` or `rule =`.
bool is_rle_header(std::string_view line);

/// Whether the line is `#P`, alone or before a position, rather than a comment such as `#Pulsar`.
bool is_block_start(std::string_view line);

}  // namespace throng::detail
