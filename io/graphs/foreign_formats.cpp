#include "throng/io/graphs/foreign_formats.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

[[noreturn]] void refuse_format(std::string_view format, const text_position& at) {
  at.fail(fmt::format("this looks like {}; save the graph as an edge list or GraphML", format));
}

}  // namespace

void refuse_archive(const byte_stream& bytes) {
  using namespace std::string_view_literals;
  struct signature {
    std::size_t offset;
    std::string_view mark;
    std::string_view kind;
  };
  constexpr std::array<signature, 5> signatures = {{
      {256, "\0ustar"sv, "a tar archive"},
      {4, "1AY&SY", "bzip2 data"},
      {0, "\3757zXZ", "xz data"},
      {0, "\x28\xB5\x2F\xFD", "zstd data"},
      {0, "PK\3\4", "a zip archive"},
  }};
  const std::string_view head = bytes.head();
  for (const auto& [offset, mark, kind] : signatures) {
    if (offset < head.size() && head.substr(offset).starts_with(mark)) {
      text_position{bytes.path()}.fail(
          fmt::format("this is {}; unpack it, and name the graph's file", kind));
    }
  }
}

void refuse_marked_format(const text_lines& at) {
  constexpr std::array<std::array<std::string_view, 2>, 9> marks = {{
      {"*vertices ", "Pajek"},
      {"p sp ", "DIMACS"},
      {"p edge ", "DIMACS"},
      {"creator \"", "GML"},
      {"graph [", "GML"},
      {"graph {", "DOT"},
      {"digraph {", "DOT"},
      {"digraph g {", "DOT"},
      {"{\"", "a JSON object"},
  }};
  std::string_view line = at.line();
  for (const auto& [mark, format] : marks) {
    if (take(line, mark)) refuse_format(format, at.position());
  }
  if (text_lines below = at; line == "graph" && below.next() && below.line() == "[") {
    refuse_format("GML", at.position());
  }
  if (take(line, "version https://git-lfs")) {
    at.fail("this is a Git LFS pointer; get the file itself with 'git lfs pull'");
  }
}

// Below each `# vertex` come its neighbors, one to a line and perhaps with a weight.
void refuse_lgl(line_stream& lines) {
  std::set<std::string_view> headings;
  std::set<std::string_view> neighbors;
  std::string_view heading;
  std::size_t rows = 0;
  bool has_weights = false;
  for (text_lines top(lines.preview(), ""); rows < 1000 && top.next();) {
    std::string_view rest = top.line();
    const std::string_view first = take_word(rest);
    const std::string_view second = take_word(rest);
    if (first == "#") {
      headings.insert(heading = second);
    } else {
      ++rows;
      has_weights = has_weights || !second.empty();
      if (first != heading) neighbors.insert(first);
    }
    if (heading.empty() || !rest.empty() || first.find_first_of(",;|") != first.npos) return;
  }
  // With weights, only this tells it from an edge list with comments.
  const bool heads_a_neighbor = std::ranges::any_of(
      headings, [&](std::string_view vertex) { return neighbors.contains(vertex); });
  if (has_weights ? heads_a_neighbor && headings.size() > 1 : rows > 1) {
    refuse_format("LGL", {lines.position().file_name, 1});
  }
}

}  // namespace throng::detail
