#pragma once

#include <span>

#include "throng/io/graphs/table_sample.hpp"

// Tables of numbers whose first columns would pass for edges, while the rest was lost. Each
// function takes the rows below any header, and throws input_error.
namespace throng::detail {

/// With or without a column of labels.
void refuse_adjacency_matrix(std::span<const sampled_row> rows);

void refuse_adjacency_list(std::span<const sampled_row> rows);

}  // namespace throng::detail
