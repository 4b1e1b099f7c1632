#include <algorithm>
#include <set>
#include <span>

#include <fmt/core.h>

#include "throng/io/graphs/comment_watch.hpp"
#include "throng/io/graphs/graph_formats.hpp"
#include "throng/io/graphs/table_sample.hpp"
#include "throng/io/tables/table_stream.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

/// The columns that are called as ids usually are, the likeliest first.
std::vector<std::size_t> usual_id_columns(const sampled_row& header) {
  std::vector<std::size_t> columns;
  for (const char* name : {"id", "vertex", "vertexid", "node", "nodeid", "name", "label"}) {
    for (std::size_t column = 0; column < header.width(); ++column) {
      if (column_word(header[column]) == name) columns.push_back(column);
    }
  }
  return columns;
}

/// Our own tables put an apostrophe before a name that a spreadsheet would take for a formula.
std::string_view unguarded(std::string_view cell, const vertex_roll& known) {
  const bool is_guarded = cell.starts_with('\'') && cell.find_first_of("=+-@") == 1;
  return cell.substr(is_guarded && !known.contains(key_of_vertex(cell)) ? 1 : 0);
}

bool is_known(std::string_view cell, const vertex_roll& known) {
  return known.contains(key_of_vertex(unguarded(cell, known)));
}

/// How many different vertices of the graph a column names.
std::size_t count_known(const table_sample& sample, std::size_t column, const vertex_roll& known) {
  std::set<std::string_view> found;
  for (const sampled_row& row : sample.rows) {
    if (is_known(row[column], known)) found.insert(row[column]);
  }
  return found.size();
}

bool starts_with_vertex(const sampled_row& row, const vertex_roll& known) {
  return parse_whole(row[0]) || is_known(row[0], known);
}

/// Such as `person` above `p1` and `p2`.
void refuse_doubtful_heading(std::span<const sampled_row> rows, const vertex_roll& known) {
  const auto has_digit = [](const sampled_row& row) {
    return std::ranges::any_of(row[0], is_digit);
  };
  if (rows.size() < 2 || has_digit(rows[0]) || is_known(rows[0][0], known) ||
      !std::ranges::all_of(rows.subspan(1), has_digit)) {
    return;
  }
  rows[0].at.fail(fmt::format(
      "{} may be a header or a vertex; write 'id' in its place, or above it", quoted(rows[0][0])));
}

/// The row of column names, below any titles. Null if there is none.
const sampled_row* find_header(const table_sample& sample, const vertex_roll& known) {
  const std::span<const sampled_row> rows = sample.rows;
  const auto body = std::ranges::find_if(
      rows, [&](const sampled_row& row) { return starts_with_vertex(row, known); });
  const std::span<const sampled_row> above{rows.begin(), body};
  const auto top = above.first(std::min(above.size(), table_sample::max_titles));
  for (const sampled_row& row : top) {
    const bool is_sentence = sample.separator == ' ' && row.width() != rows.back().width();
    if (!is_sentence && !usual_id_columns(row).empty()) return &row;
  }
  // In a list of names, any other word is an isolated vertex.
  if (sample.separator == table_sample::no_separator && known.has_names()) return nullptr;
  if (body != rows.end() && !top.empty() && !known.has_names()) return &top.back();
  const auto wide = std::ranges::find_if(top, [](const auto& row) { return row.width() > 1; });
  return wide == top.end() ? nullptr : &*wide;
}

table_sample sample_vertices(line_stream& lines, const vertex_roll& known) {
  table_sample table = std::move(sample_table(lines).front());
  table_sample list(lines, table_sample::no_separator);
  const auto is_wide = [](const sampled_row& row) { return row.width() > 1; };
  const bool has_columns = 2 * std::ranges::count_if(table.rows, is_wide) > std::ssize(table.rows);
  // A name may hold a blank or a comma.
  if (count_known(list, 0, known) > count_known(table, 0, known)) return list;
  if (has_columns || list.rows.empty()) return table;
  // A spreadsheet pads a single column too.
  const char last = list.rows.back()[0].empty() ? ' ' : list.rows.back()[0].back();
  if (last == ',' || last == ';') return {lines, last};
  return table.separator == ' ' ? list : table;
}

std::size_t choose_id_column(const table_sample& sample, const sampled_row& header,
                             const vertex_roll& known) {
  std::vector<std::size_t> columns = usual_id_columns(header);
  // A first column without a name numbers the rows, unless there is no better one.
  if (columns.empty() || !header[0].empty()) columns.push_back(0);
  return std::ranges::max(columns, {},
                          [&](std::size_t column) { return count_known(sample, column, known); });
}

/// One name, as from a row of totals, would replace every id of the graph by a rank.
vertex_key key_of_listed_vertex(const table_stream& rows, std::size_t column,
                                const vertex_roll& known, bool needs_id) {
  const vertex_key key = key_of_vertex(unguarded(rows[column], known), rows.position());
  if (needs_id && key.is_name()) {
    rows.position().fail(
        fmt::format("{} is not a whole number, as the graph's vertices are", quoted(key.spelling)));
  }
  return key;
}

bool has_only_ids(const vertex_roll& vertices) {
  return vertices.size() > 0 && !vertices.has_names();
}

void read_attributes(line_stream& lines, const table_sample& sample, const sampled_row& header,
                     comment_watch& comments, graph_draft& draft) {
  const std::size_t id_column = choose_id_column(sample, header, draft.vertices());
  std::vector<std::pair<std::size_t, attribute_draft*>> attributes;
  std::set<std::string_view> names;
  for (std::size_t column = 0; column < header.width(); ++column) {
    if (column == id_column || header[column].empty()) continue;
    if (!names.insert(header[column]).second) {
      header.at.fail(fmt::format("two columns are called {}", quoted(header[column])));
    }
    attributes.emplace_back(
        column,
        &draft.add_attribute(attribute_draft(header.cells[column], sample.separator), header.at));
  }
  const vertex_roll& known = draft.vertices();
  const bool needs_id = has_only_ids(known);
  const std::size_t in_graph = known.size();
  bool describes_graph = attributes.empty() || in_graph == 0;
  table_stream rows(lines, sample.separator, header.at.line, header.cells);
  comments.watch(rows);
  while (rows.next()) {
    const text_position& at = rows.position();
    const vertex_key key = key_of_listed_vertex(rows, id_column, known, needs_id);
    const std::uint32_t vertex =
        attributes.empty() ? draft.add_vertex(key) : draft.describe_vertex(key, at);
    for (const auto& [column, attribute] : attributes) {
      if (column >= rows.width()) break;
      attribute->set(vertex, rows[column], at);
    }
    describes_graph = describes_graph || vertex < in_graph;
  }
  if (!describes_graph) {
    header.at.fail(
        fmt::format("the column {} names no vertex of the graph; put those that the "
                    "edges use in a column called 'id'",
                    quoted(header[id_column])));
  }
}

void read_vertex_list(line_stream& lines, char separator, comment_watch& comments,
                      graph_draft& draft) {
  const bool needs_id = has_only_ids(draft.vertices());
  table_stream rows(lines, separator, 0, {});
  comments.watch(rows);
  while (rows.next()) {
    if (rows.width() > 1)
      rows.position().fail("a table of vertices needs a header, as in 'id,age'");
    draft.add_vertex(key_of_listed_vertex(rows, 0, draft.vertices(), needs_id));
  }
}

}  // namespace

void read_vertex_table(line_stream& lines, graph_draft& draft) {
  draft.begin_next_file();
  comment_watch comments(lines);
  skip_table_comments(lines);
  const table_sample sample = sample_vertices(lines, draft.vertices());
  if (sample.rows.empty()) text_position{lines.position().file_name}.fail("the file is empty");
  if (const sampled_row* header = find_header(sample, draft.vertices())) {
    read_attributes(lines, sample, *header, comments, draft);
  } else {
    refuse_doubtful_heading(sample.rows, draft.vertices());
    read_vertex_list(lines, sample.separator, comments, draft);
  }
  comments.check(draft.vertices(), sample.separator);
  draft.vertices().check_spellings({lines.position().file_name});
  draft.check_missing_values({lines.position().file_name});
}

}  // namespace throng::detail
