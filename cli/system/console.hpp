#pragma once

#include <string_view>

namespace throng::cli {

/// Writes to standard output and flushes it; throws `std::system_error` if either fails.
void print_output(std::string_view text);

/// Writes "PROGRAM: text" to standard error, as one line whatever the text holds.
void print_error(std::string_view program, std::string_view text);

/// Writes to standard error, unchanged.
void print_diagnostics(std::string_view text);

/// Whether standard error is a terminal that can redraw a line.
bool has_status_line();

/// Replaces the last line of that terminal, cut to its width. An empty text erases the line.
void show_status(std::string_view text);

/// Like `print_error`, for when a status line may be showing: it erases that first.
void interject(std::string_view program, std::string_view text);

}  // namespace throng::cli
