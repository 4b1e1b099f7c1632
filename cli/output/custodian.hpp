#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "throng/cli/output/file_change.hpp"
#include "throng/cli/output/output_folder.hpp"
#include "throng/cli/request/request.hpp"

namespace throng::cli {

/// The launcher's hold on the folders of a job on other hosts. Space 0 works on a `mirror` of them,
/// so it is there that a run is found fit for its folders or refused.
class custodian {
public:
  /// Makes and locks those that are written. Throws `input_error` if it cannot.
  explicit custodian(const request& asked);
  ~custodian();

  /// Sends a new space 0 the names in each folder, and the contents that it needs in order to go on
  /// from the checkpoints in `resume`, unless that is empty.
  void hand_over(const std::filesystem::path& resume, const change_sink& send) const;
  /// Throws if the change cannot be made, or is not one that space 0 may ask for.
  void apply(const file_change& change);

private:
  std::filesystem::path draft_in(folder_number folder) const;
  void commit(const std::filesystem::path& draft, const std::filesystem::path& file);

  /// Empty where the flag is not given, and for `--resume`, which is only read.
  std::array<std::filesystem::path, folder_count> folders_;
  output_folder out_;
  std::optional<lock_file> checkpoint_lock_;
  /// The series, while it has rows that may not be on the disk.
  std::optional<std::filesystem::path> unsynced_;
};

}  // namespace throng::cli
