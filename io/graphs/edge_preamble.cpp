#include "throng/io/graphs/edge_preamble.hpp"

#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

std::optional<std::uint64_t> take_count(std::string_view& rest, std::string_view label) {
  return take(rest, label) ? parse_digits(take_word(rest)) : std::nullopt;
}

}  // namespace

edge_preamble read_edge_preamble(line_stream& lines) {
  edge_preamble preamble;
  bool is_konect = false;
  text_lines top(lines.preview(), lines.position().file_name);
  while (top.next() && is_table_comment(top.line())) {
    std::string_view rest = top.line();
    std::optional<std::uint64_t> vertices;
    std::optional<std::uint64_t> edges;
    if (top.number() == 1 && take(rest, "%")) {
      const std::string_view kind = take_word(rest);
      if (kind == "bip") {
        top.fail(
            "both sides of this bipartite graph are numbered from 1; give one side other ids, "
            "and remove this line");
      }
      preamble.is_undirected = kind == "sym";
      is_konect = kind == "sym" || kind == "asym";
    } else if (top.number() == 2 && is_konect) {
      edges = take_count(rest, "%");
      vertices = take_count(rest, "");
    } else if (take(rest, "# undirected graph")) {
      preamble.is_undirected = true;
    } else {
      vertices = take_count(rest, "# nodes:");
      edges = take_count(rest, "edges:");
    }
    if (vertices && edges) preamble.size = {*vertices, *edges, top.position()};
  }
  return preamble;
}

}  // namespace throng::detail
