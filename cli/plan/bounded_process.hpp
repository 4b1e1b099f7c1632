#pragma once

#include <optional>
#include <string>
#include <vector>

namespace throng::cli::planning {

struct process_end {
  /// As `waitpid` gives it. None if the process was killed for passing a limit.
  std::optional<int> status;
  /// The end of what it wrote to each stream.
  std::string out;
  std::string err;
  double seconds = 0;
};

/// Runs this program again, without input, for at most so long and in so much resident memory. The
/// first word only names it. Its process does not outlive this one.
process_end run_bounded(std::vector<std::string> command, double max_seconds, double max_bytes);

}  // namespace throng::cli::planning
