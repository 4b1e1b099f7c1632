#include <cmath>

#include <fmt/core.h>

#include "throng/io/graphs/edge_weights.hpp"
#include "throng/io/graphs/graph_formats.hpp"
#include "throng/io/graphs/plain_edges.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

class matrix_reader {
public:
  matrix_reader(line_stream& lines, graph_draft& draft) : lines_(lines), draft_(draft) {}

  void read() {
    read_banner();
    read_size();
    const text_position size_line = lines_.position();
    for (take_plain_entries(); next_table_line(lines_); take_plain_entries()) read_entry();
    if (entries_ < promised_) {
      size_line.fail(
          fmt::format("the header promises {} entries, but the file has {}", promised_, entries_));
    }
    marks_.check();
    draft_.add_vertices(1, side_);
  }

private:
  void read_banner() {
    std::string_view rest;
    do {
      if (!lines_.next() || parse_digits(lines_.line().substr(0, 1))) {
        lines_.fail("expected a banner such as '%%MatrixMarket matrix coordinate real general'");
      }
      rest = lines_.line();
    } while (!take_matrix_market_mark(rest));

    if (!take(rest, "matrix") || !take(rest, "coordinate")) {
      lines_.fail("only a 'matrix coordinate' file can be read as a graph");
    }
    if (take(rest, "complex")) {
      values_ = 2;
    } else if (take(rest, "real") || take(rest, "integer") || take(rest, "double")) {
      values_ = 1;
    } else if (!take(rest, "pattern")) {
      lines_.fail(
          fmt::format("{} is not pattern, integer, real or complex", quoted(take_word(rest))));
    }
    is_skew_ = take(rest, "skew-symmetric");
    is_mirrored_ = is_skew_ || take(rest, "symmetric") || take(rest, "hermitian");
    if (!is_mirrored_ && !take(rest, "general")) {
      lines_.fail(fmt::format("{} is not general, symmetric, skew-symmetric or hermitian",
                              quoted(take_word(rest))));
    }
    draft_.declare_directed(!is_mirrored_);
  }

  void read_size() {
    std::string_view rest = next_table_line(lines_) ? lines_.line() : "";
    const auto rows = parse_digits(take_word(rest));
    const auto columns = parse_digits(take_word(rest));
    const auto entries = parse_digits(take_word(rest));
    if (!rows || !columns || !entries || !take_word(rest).empty()) {
      lines_.fail("expected the numbers of rows, columns and entries");
    }
    if (*rows != *columns) {
      lines_.fail(fmt::format("the matrix is {} by {}, but a graph's is square", *rows, *columns));
    }
    side_ = *rows;
    promised_ = *entries;
    check_claimed_vertices(side_, 2 * promised_, lines_.position());
  }

  void take_plain_entries() {
    if (values_ == 2) return;
    take_plain_edges(lines_, {.allows_point = marks_.has_point()}, [this](const plain_edge& edge) {
      const bool is_sound = is_index(edge.from) && is_index(edge.to) && entries_ < promised_ &&
                            edge.has_weight == (values_ == 1);
      if (is_sound) add(edge.from, edge.to, edge.weight);
      return is_sound;
    });
  }

  void read_entry() {
    if (entries_ == promised_) {
      lines_.fail(fmt::format("more than the {} entries that the header promises", promised_));
    }
    std::string_view rest = lines_.line();
    const std::uint64_t row = take_index(rest);
    const std::uint64_t column = take_index(rest);
    double weight = values_ > 0 ? take_value(rest) : 1;
    if (values_ == 2) {
      const double imaginary = take_value(rest);
      // Not hypot, whose last bit depends on the library.
      weight = std::sqrt(weight * weight + imaginary * imaginary);
      if (std::isinf(weight)) lines_.fail("the entry's magnitude is out of range");
    }
    if (const std::string_view more = take_word(rest); !more.empty()) {
      lines_.fail(fmt::format("{} is more than the banner says an entry has", quoted(more)));
    }
    add(row, column, weight);
  }

  bool is_index(std::uint64_t number) const { return number >= 1 && number <= side_; }

  std::uint64_t take_index(std::string_view& rest) const {
    const std::string_view word = take_word(rest);
    const std::uint64_t index = parse_whole(word).value_or(0);
    if (is_index(index)) return index;
    lines_.fail(fmt::format("expected an index from 1 to {}, not {}", side_, quoted(word)));
  }

  double take_value(std::string_view& rest) {
    const std::string_view word = take_word(rest);
    if (word.empty()) lines_.fail("the entry lacks a value");
    return read_weight(word, lines_.position(), marks_);
  }

  void add(std::uint64_t row, std::uint64_t column, double weight) {
    ++entries_;
    draft_.add_edge({row}, {column}, weight);
    if (is_mirrored_ && draft_.is_directed() && row != column) {
      draft_.add_edge({column}, {row}, is_skew_ && values_ == 1 ? 0 - weight : weight);
    }
  }

  line_stream& lines_;
  graph_draft& draft_;
  decimal_marks marks_{' '};
  /// How many numbers follow an entry's row and column.
  int values_ = 0;
  bool is_mirrored_ = false;
  bool is_skew_ = false;
  std::uint64_t side_ = 0;
  std::uint64_t promised_ = 0;
  std::uint64_t entries_ = 0;
};

}  // namespace

bool take_matrix_market_mark(std::string_view& line) {
  // Some collections have lost one of the percent signs.
  return take(line, "%%matrixmarket") || take(line, "%matrixmarket");
}

void read_matrix_market(line_stream& lines, graph_draft& draft) {
  matrix_reader(lines, draft).read();
}

}  // namespace throng::detail
