#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "throng/io/graphs/table_sample.hpp"

namespace throng::detail {

/// Which columns of a table of edges hold what. As it starts out, that of a list without a header.
struct edge_columns {
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  std::size_t from = 0;
  std::size_t to = 1;
  std::size_t weight = 2;
  /// Gephi's, which says `Directed` or `Undirected`.
  std::size_t type = none;
};

/// The columns, if the row has a usual pair of names for the ends, such as `from` and `to`.
std::optional<edge_columns> columns_by_name(const table_sample& sample, std::size_t header);

/// Whether the row is a header whose first column numbers the rows, as pandas and R write it.
bool has_index_column(const table_sample& sample, std::size_t header);

/// For a header whose first two columns after any index are the ends, whatever they are called.
/// Throws input_error if the first may be either.
edge_columns columns_by_position(const table_sample& sample, std::size_t header);

/// Whether a name of this row is also in another, and so is likely to be a vertex's.
bool names_recur(const table_sample& sample, std::size_t row, const edge_columns& columns);

}  // namespace throng::detail
