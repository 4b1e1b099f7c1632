#pragma once

#include <filesystem>

namespace throng::cli {

/// A file that one process at a time can hold, and that is removed when let go. One left by a crash
/// is in nobody's way, since the lock ends with its process.
class lock_file {
public:
  /// Never waits: see `held`. Throws `std::system_error` if the file cannot be made.
  explicit lock_file(std::filesystem::path path);
  lock_file(const lock_file&) = delete;
  lock_file& operator=(const lock_file&) = delete;
  ~lock_file();

  /// False if another process was first.
  bool held() const { return held_; }

private:
  std::filesystem::path path_;
  int descriptor_;
  bool held_ = false;
};

}  // namespace throng::cli
