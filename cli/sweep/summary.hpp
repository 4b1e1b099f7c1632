#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "throng/cli/sweep/brief.hpp"
#include "throng/cli/sweep/journal.hpp"

namespace throng::cli::sweep {

/// What has become of a sweep.
struct summary {
  struct waiting {
    std::uint64_t runs = 0;
    double total_seconds = 0;
    double most_seconds = 0;

    double mean_seconds() const { return total_seconds / static_cast<double>(runs); }
  };

  summary(const brief& swept, journal& outcomes, std::uint64_t done_before, double wall_seconds);

  /// A few lines for a person.
  std::string text() const;
  /// The one line of `--json`.
  std::string json_text() const;

  const brief& sweep;
  std::uint64_t earlier;
  double seconds;
  std::uint64_t succeeded = 0;
  std::uint64_t failed = 0;
  std::optional<Outcome> first_failure;
  double seconds_of_runs = 0;
  std::map<std::string, waiting> by_queue;
};

}  // namespace throng::cli::sweep
