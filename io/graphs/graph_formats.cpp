#include "throng/io/graphs/graph_formats.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "throng/io/graphs/foreign_formats.hpp"
#include "throng/io/graphs/metis_header.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

using line_reader = void (*)(line_stream&, graph_draft&);

bool has_extension(std::string_view path, std::initializer_list<std::string_view> extensions) {
  const auto ends_in = [&](std::string_view end) {
    return path.size() >= end.size() && is_word(path.substr(path.size() - end.size()), end);
  };
  if (ends_in(".gz")) path.remove_suffix(3);
  return std::ranges::any_of(extensions, ends_in);
}

bool looks_like_xml(std::string_view head) {
  // What is left is the same in UTF-8 and UTF-16.
  std::string ascii(head);
  std::erase_if(ascii, [](char c) { return is_blank(c) || static_cast<unsigned char>(c) > '~'; });
  return std::ranges::any_of(std::array{"<?xml", "<!--", "<!DOCTYPE", "<graphml", "<gexf"},
                             [&](const char* start) { return ascii.starts_with(start); });
}

bool looks_like_giraph(std::string_view line) {
  return take(line, "[") && (take_integer(line) || take(line, "\"")) && line.find(',') != line.npos;
}

line_reader reader_by_content(line_stream& lines) {
  constexpr int telling_lines = 20;
  text_lines top(lines.preview(), lines.position().file_name);
  for (int filled = 0; filled < telling_lines && top.next();) {
    std::string_view line = top.line();
    if (take_matrix_market_mark(line)) return read_matrix_market;
    if (!is_filled_table_line(line)) continue;
    if (filled++ == 0 && looks_like_giraph(line)) return read_giraph;
    refuse_marked_format(top);
  }
  refuse_lgl(lines);
  return looks_like_metis(lines) ? read_metis : nullptr;
}

line_reader reader_by_name(std::string_view path) {
  if (has_extension(path, {".graph", ".metis", ".chaco"})) return read_metis;
  if (has_extension(path, {".mtx"})) return read_matrix_market;
  if (has_extension(path, {".json", ".jsonl"})) return read_giraph;
  return read_edge_table;
}

}  // namespace

void read_graph(byte_stream& bytes, graph_draft& draft) {
  refuse_archive(bytes);
  if (looks_like_xml(bytes.head())) return read_graphml(bytes, draft);
  line_stream lines(bytes);
  const line_reader evident = reader_by_content(lines);
  if (!evident && has_extension(bytes.path(), {".graphml"})) {
    lines.fail("the name says GraphML, but the file does not start as XML does");
  }
  if (!evident && has_extension(bytes.path(), {".adj", ".adjlist", ".lgl"})) {
    lines.fail("the name says that this lists neighbors; save it as an edge list, such as *.txt");
  }
  (evident ? evident : reader_by_name(bytes.path()))(lines, draft);
}

}  // namespace throng::detail
