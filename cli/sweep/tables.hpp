#pragma once

#include "throng/cli/sweep/folder.hpp"
#include "throng/cli/sweep/journal.hpp"

namespace throng::cli::sweep {

// Each has its rows in the order of the runs, and none for a run that is missing.

void write_runs(const folder& out, const run_matrix& matrix, journal& outcomes);
/// All that differs between two sweeps of the same runs.
void write_timings(const folder& out, journal& outcomes);
/// The series of all successful runs, one below the other. It writes nothing if none has one.
void write_series(const folder& out, const run_matrix& matrix, const journal& outcomes);

}  // namespace throng::cli::sweep
