#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string_view>

namespace throng::detail {

/// What a checkpoint is called until it is whole.
inline constexpr std::string_view checkpoint_draft_name = ".partial-checkpoint";

/// The checkpoints that a folder holds when it is looked at. Each has a serial number, so that none
/// ever takes the name of another.
class checkpoint_folder {
public:
  /// One that does not exist is empty. Throws `std::system_error` if it cannot be read.
  explicit checkpoint_folder(std::filesystem::path path);

  /// Oldest first.
  const std::map<std::uint64_t, std::filesystem::path>& by_serial() const { return files_; }
  std::filesystem::path path_for_next(std::uint64_t step) const;
  /// Failures are let pass, since a file too many does no harm.
  void remove_before(std::uint64_t serial) const;

private:
  std::filesystem::path path_;
  std::map<std::uint64_t, std::filesystem::path> files_;
};

}  // namespace throng::detail
