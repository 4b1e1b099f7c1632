#include "throng/io/graphs/attribute_draft.hpp"

#include <limits>

#include "throng/io/tables/cells.hpp"

namespace throng::detail {

void attribute_draft::set(std::uint32_t vertex, std::string_view value, const text_position& at) {
  entries_.push_back({vertex, static_cast<std::uint32_t>(value.size())});
  text_ += value;
  is_text_ = is_text_ || is_text_cell(value);
  if (!is_text_) marks_.note(at, value);
}

void attribute_draft::for_each_value(const auto& visit) const {
  for (const char* next = text_.data(); const auto [vertex, size] : entries_) {
    visit(vertex, std::string_view{next, size});
    next += size;
  }
}

std::vector<std::string> attribute_draft::texts(std::size_t vertices) const {
  std::vector<std::string> all(vertices);
  for_each_value([&](std::uint32_t vertex, std::string_view value) { all[vertex] = value; });
  return all;
}

vertex_column attribute_draft::finish(std::size_t vertices) && {
  if (is_text_) return {.name = std::move(name_), .texts = texts(vertices)};
  marks_.check();
  std::vector<double> numbers(vertices, std::numeric_limits<double>::quiet_NaN());
  for_each_value(
      [&](std::uint32_t vertex, std::string_view value) { numbers[vertex] = *parse_cell(value); });
  return {.name = std::move(name_), .numbers = std::move(numbers)};
}

}  // namespace throng::detail
