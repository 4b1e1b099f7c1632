#pragma once

#include <cstdint>

#include "throng/cli/sweep/run_matrix.hpp"
#include "throng/support/csv.hpp"

namespace throng::cli::sweep {

/// The columns that lead a table's rows: the run, its replicate and seed, and what was varied.
void add_run_header(detail::csv_writer& table, const run_matrix& matrix);
void add_run_cells(detail::csv_writer& table, const run_matrix& matrix, std::uint64_t run);

}  // namespace throng::cli::sweep
