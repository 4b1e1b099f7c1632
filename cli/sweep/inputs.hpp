#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "throng/cli/request/fingerprints.hpp"
#include "throng/cli/sweep/run_matrix.hpp"
#include "throng/support/function_ref.hpp"

namespace throng::cli::sweep {

/// The files that a sweep's flags and values name, as they were when it began.
class input_set {
public:
  input_set(const sweep_request& asked, const run_matrix& matrix,
            const model_description& declared);

  struct file {
    std::string hash;
    /// While this stays, so does the hash.
    mutable std::filesystem::file_time_type written_at;
  };

  /// By path.
  const std::map<std::string, file>& all() const { return files_; }
  void for_each_of(std::uint64_t run,
                   detail::function_ref<void(const std::string& path)> visit) const;
  /// Throws `run_error` if the run may have read something else.
  void require_unchanged(std::uint64_t run) const;

private:
  void add(const input_file& found);

  const run_matrix& matrix_;
  std::map<std::string, file> files_;
  /// Those of every run.
  std::vector<std::string> fixed_;
};

}  // namespace throng::cli::sweep
