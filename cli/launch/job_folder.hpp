#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "throng/cli/launch/invitation.hpp"

namespace throng::cli {

/// The folder of `--job-dir`, where rank 0 leaves an invitation for the other ranks.
class job_folder {
public:
  /// Makes it if need be. Throws `input_error` unless this user alone can write to it.
  job_folder(const std::filesystem::path& path, const std::string& job);

  /// Replaces any that an earlier job left. Nobody else can read it, or sees half of it.
  void leave(const invitation& card);
  /// Removes what `leave` left. Any thread may call this.
  void withdraw() noexcept;

  std::optional<invitation> find() const;
  /// Throws `run_error` if none appears in that time.
  invitation await(std::chrono::milliseconds patience) const;

private:
  std::filesystem::path file_;
  std::atomic<bool> has_left_one_ = false;
};

}  // namespace throng::cli
