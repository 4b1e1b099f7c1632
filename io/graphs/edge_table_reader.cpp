#include <algorithm>

#include <fmt/core.h>

#include "throng/io/graphs/comment_watch.hpp"
#include "throng/io/graphs/edge_layout.hpp"
#include "throng/io/graphs/edge_tally.hpp"
#include "throng/io/graphs/edge_weights.hpp"
#include "throng/io/graphs/graph_formats.hpp"
#include "throng/io/graphs/plain_edges.hpp"
#include "throng/io/tables/cells.hpp"
#include "throng/io/tables/table_stream.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

/// The weight in the likes of `{'color': 'red', 'weight': 3}`, as NetworkX writes an edge's data.
std::string_view weight_in_dictionary(std::string_view line) {
  constexpr std::string_view key = "'weight':";
  const std::size_t found = line.find(key);
  if (found == line.npos) return "";
  line.remove_prefix(found + key.size());
  return trimmed(line.substr(0, line.find_first_of(",}")));
}

class edge_table_reader {
public:
  edge_table_reader(line_stream& lines, graph_draft& draft)
      : lines_(lines),
        draft_(draft),
        comments_(lines),
        preamble_(read_edge_preamble(lines)),
        layout_(find_edge_layout(lines)),
        rows_(lines, layout_.separator, layout_.top_line, layout_.header),
        marks_(layout_.separator) {}

  void read() {
    if (preamble_.is_undirected) draft_.declare_directed(false);
    comments_.watch(rows_);
    for (take_plain_rows(); rows_.next(); take_plain_rows()) read_row();
    marks_.check();
    tally_.check_names(layout_);
    comments_.check(draft_.vertices(), layout_.separator);
    if (preamble_.size) tally_.check_length(*preamble_.size, draft_.vertices().size());
    if (layout_.doubtful_row) tally_.check_first_row(*layout_.doubtful_row);
    if (layout_.count) add_counted_vertices(*layout_.count);
  }

private:
  void take_plain_rows() {
    const edge_columns& columns = layout_.columns;
    if (columns.from != 0 || columns.to != 1) return;
    const plain_edge_form form{layout_.separator, columns.weight == 2, marks_.has_point(),
                               layout_.width - 3};
    take_plain_edges(lines_, form, [this](const plain_edge& edge) {
      tally_.count_plain_row();
      add({edge.from}, {edge.to}, edge.weight);
      return true;
    });
  }

  void read_row() {
    const text_position& at = rows_.position();
    const edge_columns& columns = layout_.columns;
    if (rows_.width() < 2) {
      at.fail(fmt::format("expected two vertices, but found only {}", quoted(rows_[0])));
    }
    const vertex_key from = key_of_vertex(rows_[columns.from], at);
    const vertex_key to = key_of_vertex(rows_[columns.to], at);
    const double weight = read_weight(weight_cell(), at, marks_);
    if (layout_.header.empty() && rows_.width() > layout_.width) refuse_joined_rows();
    tally_.count_row(from, to, at);
    const std::string_view type = rows_[columns.type];
    if (is_word(type, "undirected") || is_word(type, "mutual")) {
      draft_.add_undirected_edge(from, to, weight);
    } else if (is_word(type, "directed")) {
      draft_.add_directed_edge(from, to, weight, at);
    } else {
      add(from, to, weight);
    }
  }

  /// Unless what makes the row so long is a remark or a dictionary.
  void refuse_joined_rows() const {
    if (is_text_cell(rows_[rows_.width() - 1])) return;
    for (std::size_t column = 2; column < rows_.width(); ++column) {
      if (is_table_comment(rows_[column])) return;
    }
    rows_.position().fail(
        fmt::format("the row has {} cells, more than those above it; restore a lost line break, "
                    "or name all columns in a header",
                    rows_.width()));
  }

  std::string_view weight_cell() const {
    const std::string_view cell = rows_[layout_.columns.weight];
    if (cell.empty() || is_digit(cell[0]) || !layout_.header.empty()) return cell;
    if (cell.starts_with('{') && trimmed(lines_.line()).ends_with('}')) {
      return weight_in_dictionary(lines_.line());
    }
    return is_table_comment(cell) ? "" : cell;
  }

  void add(const vertex_key& from, const vertex_key& to, double weight) {
    if (layout_.columns.type != edge_columns::none && !preamble_.is_undirected) {
      // Said aloud, or one undirected row further down would speak for this one too.
      return draft_.add_directed_edge(from, to, weight, lines_.position());
    }
    draft_.add_edge(from, to, weight);
    if (preamble_.is_undirected && draft_.is_directed()) draft_.add_edge(to, from, weight);
  }

  /// The vertices that no edge names have the ids that are left: from 0 if an edge names 0, and
  /// from 1 if none does.
  void add_counted_vertices(const vertex_count& count) {
    const vertex_roll& named = draft_.vertices();
    if (named.size() == count.vertices) return;
    check_claimed_vertices(count.vertices, named.size(), count.at);
    const vertex_id first = named.contains({0}) ? 0 : 1;
    const auto is_beyond = [&](vertex_id id) { return id - first >= count.vertices; };
    if (named.has_names() || std::ranges::any_of(named.ids(), is_beyond)) {
      count.at.fail(
          fmt::format("the count is {0} vertices, but the edges name {1}, and not all by "
                      "the first {0} numbers from {2}",
                      count.vertices, named.size(), first));
    }
    draft_.add_vertices(first, count.vertices);
  }

  line_stream& lines_;
  graph_draft& draft_;
  comment_watch comments_;
  edge_preamble preamble_;
  edge_layout layout_;
  table_stream rows_;
  decimal_marks marks_;
  edge_tally tally_;
};

}  // namespace

void read_edge_table(line_stream& lines, graph_draft& draft) {
  edge_table_reader(lines, draft).read();
}

}  // namespace throng::detail
