#include "throng/support/spelling.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include <fmt/format.h>

#include "throng/support/ascii.hpp"

namespace throng::detail {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (to_lower(letter) == to_lower(b[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string suggestion(std::string_view word, std::span<const std::string> names,
                       std::string_view prefix) {
  constexpr std::size_t longest_name = 200;
  if (word.size() > longest_name) return {};
  const auto distance = [word](const std::string& name) { return edit_distance(word, name); };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end()) return {};
  const std::size_t tolerated =
      std::max<std::size_t>(2, std::max(word.size(), nearest->size()) / 2);
  if (distance(*nearest) > tolerated) return {};
  return fmt::format("; did you mean '{}{}'?", prefix, *nearest);
}

bool same_name(std::string_view one, std::string_view other) {
  const auto dashed = [](char letter) { return letter == '_' ? '-' : letter; };
  return std::ranges::equal(one, other, {}, dashed, dashed);
}

}  // namespace throng::detail
