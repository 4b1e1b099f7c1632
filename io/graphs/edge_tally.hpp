#pragma once

#include <cstdint>
#include <string>

#include "throng/io/graphs/edge_layout.hpp"
#include "throng/io/graphs/vertex_key.hpp"

namespace throng::detail {

/// Counts the rows of an edge list, for the faults that only its end reveals. Each check throws
/// input_error.
class edge_tally {
public:
  void count_plain_row() { ++rows_; }
  void count_row(const vertex_key& from, const vertex_key& to, const text_position& at);

  /// A slip of the hand among ids would turn them all into names.
  void check_names(const edge_layout& layout) const;
  /// Whether the file is as long as its preamble says.
  void check_length(const graph_size& promised, std::uint64_t vertices) const;
  /// Whether the first row was an edge, and not the size of the rest.
  void check_first_row(const graph_size& as_size) const;

private:
  std::uint64_t rows_ = 0;
  std::uint64_t named_rows_ = 0;
  std::string first_name_;
  text_position first_named_at_;
};

}  // namespace throng::detail
