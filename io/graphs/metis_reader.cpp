#include <vector>

#include <fmt/core.h>

#include "throng/io/graphs/edge_weights.hpp"
#include "throng/io/graphs/graph_formats.hpp"
#include "throng/io/graphs/metis_header.hpp"
#include "throng/io/tables/cells.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

class metis_reader {
public:
  metis_reader(line_stream& lines, graph_draft& draft) : lines_(lines), draft_(draft) {}

  void read() {
    read_header();
    const text_position header_line = lines_.position();
    vertex_id vertex = 0;
    while (vertex < header_.vertices && lines_.next()) {
      if (!is_table_comment(trimmed(lines_.line()))) read_row(++vertex);
    }
    if (vertex < header_.vertices) {
      header_line.fail(
          fmt::format("the header promises {} vertices, but the file has {} lines for "
                      "them; a vertex without neighbors needs an empty one",
                      header_.vertices, vertex));
    }
    if (next_table_line(lines_)) {
      lines_.fail(
          fmt::format("more than the {} vertices that the METIS header promises; each "
                      "empty line counts as one",
                      header_.vertices));
    }
    check_edges(header_line);
    marks_.check();
  }

private:
  void read_header() {
    const auto header = next_table_line(lines_) ? parse_metis_header(lines_.line()) : std::nullopt;
    if (!header) lines_.fail("expected a METIS header: vertices, edges, and perhaps fmt and ncon");
    header_ = *header;
    check_claimed_vertices(header_.vertices, 2 * header_.edges, lines_.position());
    draft_.declare_directed(false);

    const auto add_attribute = [this](std::string name) {
      attributes_.push_back(
          &draft_.add_attribute(attribute_draft(std::move(name)), lines_.position()));
    };
    if (header_.has_sizes) add_attribute("size");
    for (std::uint64_t nth = 1; nth <= header_.vertex_weights; ++nth) {
      add_attribute(header_.vertex_weights == 1 ? "weight" : fmt::format("weight{}", nth));
    }
  }

  void read_row(vertex_id vertex) {
    std::string_view rest = lines_.line();
    const std::uint32_t number = draft_.add_vertex({vertex});
    for (attribute_draft* attribute : attributes_) {
      const std::string_view word = take_word(rest);
      if (word.empty() || is_text_cell(word)) {
        lines_.fail(
            fmt::format("expected the vertex's {}, not {}", attribute->name(), quoted(word)));
      }
      attribute->set(number, word, lines_.position());
    }
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      const vertex_id neighbor = parse_digits(word).value_or(0);
      if (neighbor < 1 || neighbor > header_.vertices) {
        lines_.fail(
            fmt::format("expected a neighbor from 1 to {}, as the METIS header says, not {}",
                        header_.vertices, quoted(word)));
      }
      draft_.add_edge({vertex}, {neighbor}, header_.has_edge_weights ? take_weight(rest) : 1);
      ++ends_;
      if (neighbor == vertex) ++loops_;
      imbalance_ += mix(vertex << 32 | neighbor) - mix(neighbor << 32 | vertex);
    }
  }

  double take_weight(std::string_view& rest) {
    const std::string_view word = take_word(rest);
    if (word.empty()) lines_.fail("the last neighbor lacks its weight");
    return read_weight(word, lines_.position(), marks_);
  }

  void check_edges(const text_position& header_line) const {
    const auto fits = [this](std::uint64_t ends) {
      return ends % 2 == 0 && ends / 2 == header_.edges;
    };
    // Programs differ on whether a loop is listed once or twice.
    if (!fits(ends_) && !fits(ends_ + loops_)) {
      header_line.fail(fmt::format(
          "the header promises {} edges, each listed at both ends, but the file lists {} neighbors",
          header_.edges, ends_));
    }
    if (imbalance_ != 0) {
      text_position{header_line.file_name}.fail("some edge is listed at only one of its ends");
    }
  }

  line_stream& lines_;
  graph_draft& draft_;
  metis_header header_;
  std::vector<attribute_draft*> attributes_;
  decimal_marks marks_{' '};
  std::uint64_t ends_ = 0;
  std::uint64_t loops_ = 0;
  /// A sum of hashes, in which each edge cancels its reverse.
  std::uint64_t imbalance_ = 0;
};

}  // namespace

void read_metis(line_stream& lines, graph_draft& draft) { metis_reader(lines, draft).read(); }

}  // namespace throng::detail
