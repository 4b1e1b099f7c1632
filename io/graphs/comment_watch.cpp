#include "throng/io/graphs/comment_watch.hpp"

#include <set>

#include "throng/io/tables/cells.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {

comment_watch::comment_watch(line_stream& lines) {
  text_lines top(lines.preview(), lines.position().file_name);
  while (top.next() && !is_filled_table_line(top.line())) note(top.position(), top.line());
}

void comment_watch::watch(table_stream& rows) {
  rows.on_comment = [this](const text_position& at, std::string_view line) { note(at, line); };
}

void comment_watch::note(const text_position& at, std::string_view line) {
  constexpr std::size_t most_lines = 1000;
  constexpr std::size_t most_bytes = 1000;
  if (doubtful_.size() == most_lines || mark_that_may_start_name(line).empty()) return;
  doubtful_.push_back({at, std::string(line.substr(0, most_bytes))});
}

void comment_watch::check(const vertex_roll& vertices, char separator) const {
  if (!vertices.has_names()) return;
  std::set<std::string_view> marks_seen;
  for (const auto& [at, start] : doubtful_) {
    const std::string_view mark = mark_that_may_start_name(start);
    const table_row row(start, separator);
    const auto cells = row.filled();
    const bool is_like_edge = (cells.size() == 2 || (cells.size() == 3 && parse_cell(cells[2]))) &&
                              vertices.contains(key_of_vertex(cells[1]));
    if (is_like_edge || (marks_seen.insert(mark).second && vertices.has_name_that_starts(mark))) {
      refuse_as_name_or_comment(at, cells[0]);
    }
  }
}

}  // namespace throng::detail
