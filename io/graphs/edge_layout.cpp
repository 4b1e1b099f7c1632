#include "throng/io/graphs/edge_layout.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "throng/io/graphs/edge_lookalikes.hpp"
#include "throng/io/graphs/vertex_key.hpp"
#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

using sampled_rows = std::span<const sampled_row>;

edge_layout below_header(const table_sample& sample, std::size_t header, edge_columns columns) {
  const sampled_row& row = sample.rows[header];
  return {sample.separator, columns, row.at.line, row.cells};
}

/// Like `gene1` and `gene2`, in a graph whose vertices are not called `gene...`.
bool is_numbered_pair(const sampled_row& header, sampled_rows body) {
  const std::string first = column_word(header[0]);
  if (first.size() < 3 || (first.back() != '1' && first.back() != 'a')) return false;
  const std::string stem = first.substr(0, first.size() - 1);
  return column_word(header[1]) == stem + static_cast<char>(first.back() + 1) &&
         std::ranges::none_of(body, [&](const sampled_row& row) {
           return column_word(row[0]).starts_with(stem) || column_word(row[1]).starts_with(stem);
         });
}

/// In `node1,node2,start,end`, the usual names may well be those of dates.
void refuse_rival_ends(const sampled_row& header, const edge_columns& ends, sampled_rows body) {
  if (std::min(ends.from, ends.to) < 2 || column_word(header[ends.from]) == "source" ||
      !is_numbered_pair(header, body)) {
    return;
  }
  header.at.fail(fmt::format("the ends may be {} and {}, or {} and {}; call them source and target",
                             quoted(header[0]), quoted(header[1]), quoted(header[ends.from]),
                             quoted(header[ends.to])));
}

/// A header with usual names, below any titles.
std::optional<edge_layout> find_usual_header(const table_sample& sample) {
  const sampled_rows rows = sample.rows;
  for (std::size_t row = 0; row < std::min(rows.size(), table_sample::max_titles); ++row) {
    if (rows[row].starts_with_ids()) break;
    const auto columns = columns_by_name(sample, row);
    if (!columns) continue;
    const sampled_row& below = rows[std::min(row + 1, rows.size() - 1)];
    // Such as "Flights from Oslo to Rome".
    const bool is_sentence = sample.separator == ' ' && below.width() != rows[row].width() &&
                             std::max(columns->from, columns->to) > 1;
    if (is_sentence) continue;
    const auto edge = std::ranges::find(rows.first(row), rows[row].width(), &sampled_row::width);
    if (edge != rows.first(row).end() && !parse_whole(below[columns->from])) {
      edge->at.fail(
          fmt::format("this may be an edge, or a title above the header on line {}; "
                      "put # before a title, or the header first",
                      rows[row].at.line));
    }
    refuse_rival_ends(rows[row], *columns, rows.subspan(row + 1));
    return below_header(sample, row, *columns);
  }
  return std::nullopt;
}

/// Words above rows of ids are titles, or a header.
std::optional<edge_layout> find_words_above_ids(const table_sample& sample) {
  const sampled_rows rows = sample.rows;
  const auto body = std::ranges::find_if(rows, &sampled_row::starts_with_ids);
  const sampled_rows above{rows.begin(), body};
  if (body == rows.end() || above.empty() || above.size() > table_sample::max_titles) return {};

  const auto is_words = [](const sampled_row& row) {
    return is_text_cell(row[0]) && (row.width() == 1 || is_text_cell(row[1]));
  };
  const auto has_names = [](const sampled_row& row) {
    return row.width() > 1 && !row.starts_with_ids();
  };
  if (!std::ranges::all_of(above, is_words) || std::any_of(body, rows.end(), has_names) ||
      std::ranges::count(above, body->width(), &sampled_row::width) > 1) {
    return {};
  }
  const std::size_t width = above.back().width();
  if (width == body->width() || (width > 1 && sample.separator != ' ')) {
    return below_header(sample, above.size() - 1, columns_by_position(sample, above.size() - 1));
  }
  return edge_layout{.separator = sample.separator, .top_line = above.back().at.line};
}

std::optional<edge_layout> find_header_above_names(const table_sample& sample) {
  if (sample.rows.size() < 2) return std::nullopt;
  const sampled_row& top = sample.rows[0];
  const sampled_rows body = std::span(sample.rows).subspan(1);
  if (!is_text_cell(top[0]) || !is_text_cell(top[1]) || names_recur(sample, 0, {})) return {};
  const bool names_weights =
      is_text_cell(top[2]) && !body[0][2].empty() && !is_text_cell(body[0][2]);
  if (!names_weights && !is_numbered_pair(top, body)) return std::nullopt;
  return below_header(sample, 0, columns_by_position(sample, 0));
}

/// R's `write.table` gives no name to its column of row numbers, which it quotes.
void name_row_numbers(table_sample& sample, std::string_view text) {
  if (sample.rows.empty()) return;
  sampled_row& top = sample.rows[0];
  const sampled_rows body = std::span(sample.rows).subspan(1);
  const bool is_quoted = text.starts_with('"') && text.substr(text.find('\n') + 1).starts_with('"');
  const auto is_wider = [&](const sampled_row& row) { return row.width() == top.width() + 1; };
  if ((is_quoted || top[0] == "V1") && top.width() > 1 && is_text_cell(top[0]) &&
      std::ranges::all_of(body, is_wider) && start_with_distinct_numbers(body)) {
    top.cells.emplace(top.cells.begin());
  }
}

/// The first row's width or the median, since a row that stands out is in doubt.
std::size_t usual_width(sampled_rows rows) {
  std::vector<std::size_t> widths(rows.size());
  std::ranges::transform(rows, widths.begin(), &sampled_row::width);
  std::ranges::sort(widths);
  return std::max(rows[0].width(), widths[(widths.size() - 1) / 2]);
}

std::optional<graph_size> first_row_as_size(sampled_rows rows) {
  const auto vertices = parse_digits(rows[0][0]);
  const auto edges = parse_digits(rows[0][1]);
  if (rows[0].width() != 2 || rows.size() < 2 || !vertices || !edges) return std::nullopt;
  const auto fits = [&](const sampled_row& row) {
    return (row.width() > 2 || *edges > *vertices) && row.starts_with_ids() &&
           std::max(parse_whole(row[0]), parse_whole(row[1])) <= vertices;
  };
  if (!std::ranges::all_of(rows.subspan(1), fits)) return std::nullopt;
  return graph_size{*vertices, *edges, rows[0].at};
}

edge_layout layout_by_position(const table_sample& sample) {
  if (!sample.rows.empty() && has_index_column(sample, 0)) {
    return below_header(sample, 0, columns_by_position(sample, 0));
  }
  if (const auto layout = find_words_above_ids(sample)) return *layout;
  return find_header_above_names(sample).value_or(edge_layout{.separator = sample.separator});
}

edge_layout choose_layout(const std::vector<table_sample>& samples) {
  const table_sample& likeliest = samples.front();
  for (const table_sample& sample : samples) {
    if (sample.separator == ' ' && &sample != &likeliest) continue;
    if (const auto layout = find_usual_header(sample)) return *layout;
  }
  edge_layout layout = layout_by_position(likeliest);
  const auto is_top = [&](const sampled_row& row) { return row.at.line <= layout.top_line; };
  const sampled_rows body{std::ranges::find_if_not(likeliest.rows, is_top), likeliest.rows.end()};
  refuse_adjacency_matrix(body);
  if (body.empty() || !layout.header.empty()) return layout;
  refuse_adjacency_list(body);
  layout.width = std::max(layout.width, usual_width(body));
  layout.doubtful_row = first_row_as_size(body);
  return layout;
}

std::optional<vertex_count> take_vertex_count(line_stream& lines) {
  const std::string_view text = lines.ahead();
  std::string_view first = text.substr(0, text.find('\n'));
  first = trimmed(first.substr(0, first.find_last_not_of(",;\t\r ") + 1));
  const std::optional<std::uint64_t> vertices = parse_digits(first);
  if (!vertices) return std::nullopt;
  lines.next();
  return vertex_count{*vertices, lines.position()};
}

}  // namespace

edge_layout find_edge_layout(line_stream& lines) {
  skip_table_comments(lines);
  const std::optional<vertex_count> count = take_vertex_count(lines);
  skip_table_comments(lines);
  std::vector<table_sample> samples = sample_table(lines);
  name_row_numbers(samples.front(), lines.preview());
  edge_layout layout = choose_layout(samples);
  layout.count = count;
  return layout;
}

}  // namespace throng::detail
