#include "throng/io/graphs/metis_header.hpp"

#include <algorithm>

#include "throng/io/graphs/graph_formats.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

std::uint64_t count_words(std::string_view line) {
  std::uint64_t count = 0;
  while (!take_word(line).empty()) ++count;
  return count;
}

}  // namespace

std::optional<metis_header> parse_metis_header(std::string_view line) {
  const auto take_optional = [&] {
    const std::string_view word = take_word(line);
    return word.empty() ? 0 : parse_digits(word);
  };
  const auto vertices = parse_digits(take_word(line));
  const auto edges = parse_digits(take_word(line));
  const auto code = take_optional();
  const auto weights = take_optional();
  if (!vertices || !edges || !code || !weights || !take_word(line).empty()) return std::nullopt;

  const std::uint64_t hundreds = *code / 100;
  const std::uint64_t tens = *code / 10 % 10;
  const std::uint64_t ones = *code % 10;
  if (std::max({hundreds, tens, ones}) > 1 || (tens == 0 && *weights > 0)) return std::nullopt;
  return metis_header{*vertices, *edges, hundreds == 1, std::max(tens, *weights), ones == 1};
}

bool looks_like_metis(line_stream& lines) {
  text_lines top(lines.preview(), "");
  const auto header = next_table_line(top) ? parse_metis_header(top.line()) : std::nullopt;
  if (!header) return false;

  const std::uint64_t header_width = count_words(top.line());
  std::uint64_t rows = 0;
  std::uint64_t words = 0;
  std::uint64_t unlike_header = 0;
  while (next_table_line(top)) {
    const std::uint64_t width = count_words(top.line());
    const bool is_whole = top.line().find_first_not_of("0123456789 \t") == std::string_view::npos;
    if (++rows > header->vertices || !is_whole) return false;
    words += width;
    if (width != header_width) ++unlike_header;
    // An edge list has shown itself by now.
    if (rows == 1000 && unlike_header == 0) return false;
  }
  if (!lines.has_read_all()) return 2 * unlike_header > rows;
  const std::uint64_t for_a_vertex = header->vertex_weights + (header->has_sizes ? 1 : 0);
  const std::uint64_t for_an_edge = header->has_edge_weights ? 4 : 2;
  return unlike_header > 0 &&
         words == header->vertices * for_a_vertex + header->edges * for_an_edge;
}

}  // namespace throng::detail
