#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace throng {

/// When a run is recorded. Each period counts from step 0, and takes in the last step too.
struct recording {
  /// Rows of `series.csv`.
  std::uint64_t record_every = 1;
  /// Tables of places and agents, `TYPE-STEP.csv`; none unless one of these two says so.
  std::optional<std::uint64_t> snapshot_every = {};
  std::vector<std::uint64_t> snapshot_at = {};
  /// Pictures, `NAME-STEP.png`; unset, only the last step has one.
  std::optional<std::uint64_t> frame_every = {};
};

}  // namespace throng
