#include "throng/io/graphs/edge_columns.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

struct end_names {
  std::string_view from;
  std::string_view to;
  /// Whether they are a header even in a graph whose vertices have such names.
  bool is_certain = false;
};

constexpr std::array<end_names, 13> usual_end_names = {{
    {"source", "target", true},
    {"from", "to", true},
    {"src", "dst"},
    {"src", "dest"},
    {"src", "tgt"},
    {"source", "destination"},
    {"source", "dest"},
    {"origin", "destination"},
    {"origin", "dest"},
    {"sender", "receiver"},
    {"sender", "recipient"},
    {"start", "end"},
    {"u", "v"},
}};

constexpr std::array<std::string_view, 6> usual_weight_names = {"weight",   "edgeweight", "cost",
                                                                "distance", "length",     "value"};

std::size_t find_column(const sampled_row& header, auto is_wanted) {
  for (std::size_t column = 0; column < header.width(); ++column) {
    if (is_wanted(column_word(header[column]))) return column;
  }
  return edge_columns::none;
}

/// Also finds the likes of `source_id` and `FromNodeId`.
std::size_t find_end(const sampled_row& header, std::string_view name) {
  const std::size_t exact = find_column(header, [&](std::string_view w) { return w == name; });
  if (exact != edge_columns::none) return exact;
  return find_column(header, [&](std::string_view word) {
    if (!take(word, name)) return false;
    for (const char* filler : {"node", "vertex", "id", "name"}) take(word, filler);
    return word.empty();
  });
}

bool holds_numbers(const table_sample& sample, std::size_t header, std::size_t column) {
  const auto body = std::span(sample.rows).subspan(header + 1);
  const auto texts = std::ranges::count_if(
      body, [&](const sampled_row& row) { return is_text_cell(row[column]); });
  return column < sample.rows[header].width() && 2 * texts <= std::ssize(body);
}

/// Whether the first column is called and filled as an index is, and two ends could follow it.
bool may_have_index(const table_sample& sample, std::size_t header) {
  const sampled_row& names = sample.rows[header];
  const std::string first = column_word(names[0]);
  const auto is_first = [&](std::string_view name) { return first == name; };
  const auto is_third = [&](std::string_view name) {
    return column_word(names[2]).starts_with(name);
  };
  return names.width() > 2 &&
         (names[0].empty() ||
          std::ranges::any_of(std::array{"id", "index", "edgeid", "unnamed0"}, is_first)) &&
         std::ranges::none_of(usual_weight_names, is_third) &&
         start_with_distinct_numbers(std::span(sample.rows).subspan(header + 1));
}

std::size_t find_weight(const table_sample& sample, std::size_t header, const edge_columns& ends) {
  const sampled_row& names = sample.rows[header];
  const std::size_t exact = find_column(names, [](std::string_view w) { return w == "weight"; });
  if (exact != edge_columns::none) return exact;
  for (const std::string_view name : usual_weight_names) {
    const std::size_t column =
        find_column(names, [&](std::string_view word) { return word.starts_with(name); });
    if (column != ends.from && column != ends.to && holds_numbers(sample, header, column)) {
      return column;
    }
  }
  const std::size_t first = has_index_column(sample, header) ? 1 : 0;
  const bool is_something_else = std::ranges::any_of(
      std::array{"id", "key", "label", "type", "time", "timestamp", "ts", "epoch", "date",
                 "datetime", "year"},
      [third = column_word(names[first + 2])](std::string_view name) { return third == name; });
  const bool is_third = std::max(ends.from, ends.to) == first + 1 && !is_something_else;
  return is_third && holds_numbers(sample, header, first + 2) ? first + 2 : edge_columns::none;
}

edge_columns with_other_columns(const table_sample& sample, std::size_t header, edge_columns ends) {
  ends.weight = find_weight(sample, header, ends);
  ends.type = find_column(sample.rows[header], [](std::string_view w) { return w == "type"; });
  return ends;
}

}  // namespace

std::optional<edge_columns> columns_by_name(const table_sample& sample, std::size_t header) {
  for (const auto& [from, to, is_certain] : usual_end_names) {
    const edge_columns ends{find_end(sample.rows[header], from), find_end(sample.rows[header], to)};
    if (ends.from == edge_columns::none || ends.to == edge_columns::none) continue;
    if (is_certain || !names_recur(sample, header, ends)) {
      return with_other_columns(sample, header, ends);
    }
  }
  return std::nullopt;
}

bool has_index_column(const table_sample& sample, std::size_t header) {
  if (!may_have_index(sample, header)) return false;
  const sampled_row& names = sample.rows[header];
  const auto stem = [](std::string_view name) { return name.substr(0, name.size() - 1); };
  if (!is_text_cell(names[1]) || !is_text_cell(names[2])) {
    return names[0].empty() && names[1] == "0" && names[2] == "1";
  }
  return names[0].empty() || stem(names[1]) == stem(names[2]);
}

edge_columns columns_by_position(const table_sample& sample, std::size_t header) {
  if (has_index_column(sample, header)) return with_other_columns(sample, header, {1, 2});
  if (may_have_index(sample, header)) {
    sample.rows[header].at.fail(
        "the first column may hold vertices or number the rows; call the two ends source and "
        "target");
  }
  return with_other_columns(sample, header, {});
}

bool names_recur(const table_sample& sample, std::size_t row, const edge_columns& columns) {
  const sampled_row& names = sample.rows[row];
  const auto is_name = [&](std::string_view cell) {
    return cell == names[columns.from] || cell == names[columns.to];
  };
  return std::ranges::any_of(sample.rows, [&](const sampled_row& other) {
    return other.cells != names.cells &&
           (is_name(other[columns.from]) || is_name(other[columns.to]));
  });
}

}  // namespace throng::detail
