#pragma once

#include <span>
#include <string>
#include <string_view>

namespace throng::cli {

struct labelled_line {
  std::string label;
  std::string text;
};

/// The lines with their texts set flush, just beyond the longest label.
std::string in_columns(std::span<const labelled_line> lines, std::string_view indent = "  ");

}  // namespace throng::cli
