#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include <sweep.pb.h>

#include "throng/cli/sweep/run_matrix.hpp"

namespace throng::cli::sweep {

inline constexpr std::string_view run_folders_name = "runs";
inline constexpr std::string_view checkpoints_name = "checkpoints";

/// What each run is told, and the files that it has of its own.
class errands {
public:
  /// Without a `folder`, the runs keep nothing.
  errands(const sweep_request& asked, const run_matrix& matrix,
          std::optional<std::filesystem::path> folder);

  /// Whether it will go on from a checkpoint.
  bool resumes(std::uint64_t run) const { return interrupted_.contains(run); }
  /// Whether it should have an output folder, and has no complete one.
  bool lacks_its_folder(std::uint64_t run) const;
  Order order_for(std::uint64_t run, unsigned threads, std::optional<std::uint64_t> cap) const;
  /// With nothing but the flags for its folders.
  request folders_of(std::uint64_t run) const;

  /// Removes what a run that starts afresh had written.
  void clear_for_start(std::uint64_t run);
  /// Looks for a checkpoint that it may have left.
  void note_interruption(std::uint64_t run);
  bool has_checkpoints(std::uint64_t run) const;
  void drop_checkpoints(std::uint64_t run);

private:
  std::filesystem::path path_of(std::string_view kind, std::uint64_t run) const;
  void add_folders(std::uint64_t run, std::vector<argument>& given) const;

  const sweep_request& asked_;
  const run_matrix& matrix_;
  std::optional<std::filesystem::path> folder_;
  std::vector<argument> common_;
  std::set<std::uint64_t> interrupted_;
};

}  // namespace throng::cli::sweep
