#pragma once

#include <string>
#include <vector>

// The two tables that a user brings. Their readers throw `input_error`, naming row and column.
namespace throng::cli::planning {

/// As in `4G`, and as clouds mean it.
inline constexpr double bytes_per_gb = 1 << 30;

/// A kind of machine that can be hired.
struct machine {
  std::string name;
  unsigned cores = 1;
  double memory_bytes = 0;
  double price_per_hour = 0;
};

/// How long the job takes on `count` machines of one kind.
struct timing {
  machine kind;
  unsigned count = 1;
  double seconds = 0;
};

/// From the columns `name`, `cores`, `memory_gb` and `price_per_hour`.
std::vector<machine> read_catalog(const std::string& path);

/// From `name`, `count` and `seconds`. Rows for the same cluster give their median.
std::vector<timing> read_timings(const std::string& path, const std::vector<machine>& catalog);

}  // namespace throng::cli::planning
