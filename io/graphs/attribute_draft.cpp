#include "throng/io/graphs/attribute_draft.hpp"

#include <algorithm>

#include "throng/io/cell_numbers.hpp"

namespace throng::detail {

void attribute_draft::set(std::uint32_t vertex, std::string_view value, const text_position& at) {
  if (vertex >= values_.size()) values_.resize(std::size_t{vertex} + 1);
  values_[vertex] = value;
  is_text_ = is_text_ || is_text_cell(value);
  if (!is_text_) marks_.note(at, value);
}

vertex_column attribute_draft::finish(std::size_t vertices) && {
  values_.resize(vertices);
  if (is_text_) return {.name = std::move(name_), .texts = std::move(values_)};
  marks_.check();
  std::vector<double> numbers(vertices);
  const std::vector<std::string> values = std::move(values_);
  std::ranges::transform(values, numbers.begin(),
                         [](const std::string& value) { return *parse_cell(value); });
  return {.name = std::move(name_), .numbers = std::move(numbers)};
}

}  // namespace throng::detail
