#pragma once

#include <filesystem>

#include "throng/cli/system/child.hpp"

namespace throng::cli {

/// A private folder under `TMPDIR` that goes when this does or the process ends, even by SIGKILL.
class transient_folder {
public:
  /// Throws `std::system_error` if it cannot be made.
  transient_folder();
  ~transient_folder();

  const std::filesystem::path& path() const { return path_; }

private:
  std::filesystem::path path_;
  /// A shell that waits for its input to end, as it does when we do.
  child sweeper_;
};

}  // namespace throng::cli
