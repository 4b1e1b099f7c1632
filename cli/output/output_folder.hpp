#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/cli/system/lock_file.hpp"

namespace throng::cli {

inline constexpr std::string_view manifest_name = "manifest.json";
/// Where, within the folder, files are written before they take their names.
inline constexpr std::string_view staging_name = ".throng-partial";
/// Tells the run whose checkpoints go with this folder from all others, however alike.
inline constexpr std::string_view signature_name = ".throng-run";

using name_test = std::function<bool(const std::string&)>;

bool is_signed_by(const std::filesystem::path& folder, const std::string& identity);

/// One run's hold on the folder of `--out`. A run that neither records nor publishes leaves it as
/// it was found.
class output_folder {
public:
  using file_writer = std::function<void(const std::filesystem::path& directory)>;

  ~output_folder() { release(); }

  /// Makes the folder and keeps other runs out. Throws `input_error` if it cannot be written, is in
  /// use, or holds a manifest that may not be overwritten. If the run `resumes`, that may be its
  /// own.
  void claim(const std::filesystem::path& path, bool overwrite, bool resumes = false);
  /// Takes what the folder holds for this run's own, of which `make_room` is to spare these.
  void take_up(std::span<const std::string> records);
  /// Throws `input_error` if files of these names could not be published, or an earlier run's
  /// records may not be overwritten. If they may, it removes that run's files, so that no two runs
  /// mix.
  void make_room(std::span<const std::string> names, const name_test& is_record) const;
  /// Gives the run a new identity, leaves it in the folder and returns it.
  std::string sign() const;
  /// Has the files written aside, then moves each to its name whole, the manifest last.
  void publish(const file_writer& write_files, std::string_view manifest);
  /// Lets go, and removes what was made in vain. Any thread may call this; it waits for `publish`.
  void release() noexcept;

private:
  void make_directories();
  void check_room_for_one(const std::filesystem::path& name) const;

  std::mutex mutex_;
  std::filesystem::path path_;
  bool overwrite_ = false;
  std::set<std::string> kept_;
  /// Outermost first.
  std::vector<std::filesystem::path> made_;
  std::optional<lock_file> lock_;
};

}  // namespace throng::cli
