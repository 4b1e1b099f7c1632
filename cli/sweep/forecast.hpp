#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <sweep.pb.h>

#include "throng/cli/sweep/run_matrix.hpp"

namespace throng::cli::sweep {

/// What runs will take, judged by their replicates or else by the latest run.
class forecast {
public:
  struct demand {
    /// Unset until a run has ended.
    std::optional<float> seconds = {};
    float bytes = 0;
    /// Whether all the memory of a machine has proved too little.
    bool must_page = false;
  };

  explicit forecast(const run_matrix& matrix) : matrix_(matrix), points_(matrix.points()) {}

  demand of(std::uint64_t run) const;

  void note_success(const Outcome& outcome);
  /// The run needs more than it was given.
  void note_shortage(std::uint64_t run, std::uint64_t given_bytes, bool must_page);

private:
  const run_matrix& matrix_;
  std::vector<std::optional<demand>> points_;
  demand latest_;
};

}  // namespace throng::cli::sweep
