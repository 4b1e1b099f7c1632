#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/cli/output/output_folder.hpp"
#include "throng/spaces/checkpoints/checkpoint.hpp"

namespace throng::cli {

inline constexpr std::string_view series_name = "series.csv";

/// How far a run's records had come. A checkpoint holds one, and a run that resumes from it drops
/// whatever was recorded later.
struct bookmark {
  /// What the run has signed its output folder with.
  std::string identity = {};
  /// Before the checkpoint's own step if the run has gone on without its folder.
  std::uint64_t placed_at = 0;
  /// The first step whose records are not among these.
  std::uint64_t step = 0;
  std::vector<std::string> files = {};
  std::uint64_t series_size = 0;
  /// Shows whether the series has been cut short or taken anew since.
  std::string series_tail = {};

  /// None if the run was not recorded.
  static std::optional<bookmark> among(const checkpoint_notes& notes);
  void add_to(checkpoint_notes& notes) const;

  void note_series_tail(const std::filesystem::path& folder);
  /// Whether the folder holds these records, wherever it has been moved or copied.
  bool is_of(const std::filesystem::path& folder) const;
  /// Takes in the folder's further records before step `end`, for a run that cannot take them
  /// again.
  void extend(const std::filesystem::path& folder, std::uint64_t end, const name_test& is_record);
};

}  // namespace throng::cli
