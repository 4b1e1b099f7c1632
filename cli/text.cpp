#include "throng/cli/text.hpp"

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

std::string joined(std::span<const std::string> items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != items.data()) text += separator;
    text += item;
  }
  return text;
}

std::string with_underscores(std::string_view name) {
  std::string spelt(name);
  std::ranges::replace(spelt, '-', '_');
  return spelt;
}

}  // namespace throng::cli
