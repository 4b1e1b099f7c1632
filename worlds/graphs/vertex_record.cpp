#include "throng/worlds/graphs/vertex_record.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng {
namespace {

/// Whether a table's column of numbers could hold the text.
bool passes_for_number(std::string text) {
  constexpr std::array<std::string_view, 7> missing = {"",     "NA",   "N/A", "n/a",
                                                       "#N/A", "null", "NULL"};
  if (std::ranges::count(missing, text) != 0) return true;
  std::ranges::replace(text, ',', '.');
  const std::string_view digits = std::string_view(text).substr(text.starts_with('+') ? 1 : 0);
  double value = 0;
  return std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end();
}

}  // namespace

vertex_record::vertex_record(const graph_outline& outline, std::uint32_t index, vertex_ref where)
    : vertex_label{outline.ids[index],
                   outline.names.empty() ? std::string_view{} : outline.names[index], where},
      outline_(outline),
      index_(index) {}

bool vertex_record::has(std::string_view attribute) const {
  return std::ranges::count(outline_.attributes, attribute, &vertex_column::name) != 0;
}

const vertex_column& vertex_record::column(std::string_view attribute) const {
  const auto found = std::ranges::find(outline_.attributes, attribute, &vertex_column::name);
  if (found != outline_.attributes.end()) return *found;
  std::string names;
  for (const vertex_column& each : outline_.attributes) {
    names += (names.empty() ? "" : ", ") + each.name;
  }
  throw input_error(fmt::format("the vertices have no attribute '{}'; they have {}", attribute,
                                names.empty() ? "none" : names));
}

double vertex_record::number(std::string_view attribute) const {
  const vertex_column& values = column(attribute);
  if (values.texts.empty()) return values.numbers[index_];
  std::string cause = fmt::format("the attribute '{}' holds text, not numbers", attribute);
  const auto text = std::ranges::find_if_not(values.texts, passes_for_number);
  if (text != values.texts.end()) {
    const auto vertex = static_cast<std::size_t>(text - values.texts.begin());
    cause += fmt::format(
        ": the vertex {} has '{:.60}'",
        outline_.names.empty() ? fmt::to_string(outline_.ids[vertex]) : outline_.names[vertex],
        *text);
  }
  throw input_error(cause);
}

std::string vertex_record::text(std::string_view attribute) const {
  const vertex_column& values = column(attribute);
  if (!values.texts.empty()) return values.texts[index_];
  return std::isnan(values.numbers[index_]) ? "" : fmt::to_string(values.numbers[index_]);
}

}  // namespace throng
