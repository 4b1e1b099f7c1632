#include "throng/cli/columns.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace throng::cli {

std::string in_columns(std::span<const labelled_line> lines, std::string_view indent) {
  std::size_t width = 0;
  for (const auto& line : lines) width = std::max(width, line.label.size());
  std::string page;
  for (const auto& [label, text] : lines) {
    page += text.empty() ? fmt::format("{}{}\n", indent, label)
                         : fmt::format("{}{:{}}  {}\n", indent, label, width, text);
  }
  return page;
}

}  // namespace throng::cli
