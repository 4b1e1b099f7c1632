#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "throng/cli/output/output_folder.hpp"
#include "throng/cli/sweep/identity.hpp"
#include "throng/support/output_file.hpp"

namespace throng::cli::sweep {

inline constexpr std::string_view identity_name = "sweep.json";
inline constexpr std::string_view journal_name = "journal";
inline constexpr std::string_view runs_table_name = "runs.csv";
inline constexpr std::string_view timings_table_name = "timings.csv";
inline constexpr std::string_view series_table_name = "series.csv";

/// One sweep's hold on its folder. Files of other names are left alone.
class folder {
public:
  /// Makes it and keeps others out. Throws `input_error` if it cannot be written, is in use, or
  /// holds another sweep or other files of these names, which may not be overwritten.
  explicit folder(const brief& sweep);

  const std::filesystem::path& path() const { return path_; }
  /// Set if it holds this sweep already, though perhaps of another build or of other inputs.
  const std::optional<identity>& earlier() const { return earlier_; }
  bool is_of_other_build() const { return earlier_ && earlier_->build != wanted_.build; }
  /// Empties it if it may be overwritten, and otherwise throws `input_error` with that cause.
  void give_up_earlier(const std::string& cause);
  /// Marks it as this sweep's and this build's.
  void sign();

  /// The file is written aside, and takes its name once it is whole and on the disk.
  void write(std::string_view name, const std::function<void(detail::output_file&)>& fill) const;
  /// Removes the folder of checkpoints if it is empty.
  void tidy() const;
  /// Any thread may call this.
  void release() { claim_.release(); }

private:
  void take_over_sweep();
  void take_over_other_files();
  void refuse_other_folders() const;
  bool is_filled(std::string_view name) const;
  void clear();

  std::filesystem::path path_;
  bool overwrite_;
  identity wanted_;
  std::optional<identity> earlier_;
  output_folder claim_;
};

}  // namespace throng::cli::sweep
