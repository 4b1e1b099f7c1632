#include "throng/io/graphs/table_sample.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "throng/io/graphs/vertex_key.hpp"
#include "throng/io/tables/cells.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

/// Higher for a likelier separator. Names may hold any of the others, so numbers tell the most.
std::pair<std::size_t, bool> plausibility(const table_sample& sample) {
  std::size_t split = 0;
  std::size_t numeric = 0;
  for (const sampled_row& row : sample.rows) {
    if (row.width() < 2 || row[0].ends_with(',') || row[0].ends_with(';')) continue;
    ++split;
    if (row.starts_with_ids() || (row.width() == 3 && !is_text_cell(row[2]))) ++numeric;
  }
  const auto is_most = [&](std::size_t rows) { return rows > 0 && 2 * rows >= sample.rows.size(); };
  return {is_most(numeric) ? numeric : 0, is_most(split)};
}

}  // namespace

bool sampled_row::starts_with_ids() const {
  return parse_whole((*this)[0]) && parse_whole((*this)[1]);
}

table_sample::table_sample(line_stream& lines, char cell_separator) : separator(cell_separator) {
  constexpr std::size_t max_rows = 100;
  const text_position top = lines.position();
  text_lines ahead(lines.preview(), top.file_name);
  while (rows.size() < max_rows && next_table_line(ahead)) {
    const text_position at{top.file_name, top.line + ahead.number()};
    require_few_cells(ahead.whole_line(), at);
    const table_row row(ahead.whole_line(), separator);
    rows.push_back({at, {row.filled().begin(), row.filled().end()}});
  }
}

std::vector<table_sample> sample_table(line_stream& lines) {
  std::vector<table_sample> samples;
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    if (separator != ' ' && lines.preview().find(separator) == std::string_view::npos) continue;
    samples.emplace_back(lines, separator);
  }
  const auto best = std::ranges::max_element(samples, {}, plausibility);
  std::iter_swap(samples.begin(), plausibility(*best).second ? best : samples.end() - 1);
  return samples;
}

bool start_with_distinct_numbers(std::span<const sampled_row> rows) {
  std::set<std::string_view> seen;
  return !rows.empty() && std::ranges::all_of(rows, [&](const sampled_row& row) {
    return parse_digits(row[0]) && seen.insert(row[0]).second;
  });
}

void skip_table_comments(line_stream& lines) {
  for (std::string_view text = lines.ahead(); !text.empty(); text = lines.ahead()) {
    if (is_filled_table_line(text.substr(0, text.find('\n')))) return;
    lines.next();
  }
}

std::string column_word(std::string_view cell) {
  std::string word;
  for (const char c : cell) {
    if (is_letter(c) || is_digit(c)) word += to_lower(c);
  }
  return word;
}

}  // namespace throng::detail
