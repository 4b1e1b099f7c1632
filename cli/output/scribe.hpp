#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "throng/cli/output/bookmark.hpp"
#include "throng/cli/output/mirror.hpp"
#include "throng/cli/output/timetable.hpp"
#include "throng/cli/request/recording.hpp"
#include "throng/engine/simulation.hpp"
#include "throng/support/csv.hpp"
#include "throng/support/function_ref.hpp"
#include "throng/support/output_file.hpp"

namespace throng::cli {

/// Runs a simulation and takes its records. All spaces make each call together, and the one that
/// names a folder writes.
class scribe {
public:
  /// With `earlier`, it goes on from there in the folder or, if it has none, only hands that on.
  scribe(simulation& run, const std::optional<std::string>& folder, mirror& folders,
         const recording& plan, const std::optional<bookmark>& earlier = {});
  scribe(const scribe&) = delete;
  scribe& operator=(const scribe&) = delete;
  ~scribe();

  /// As `do_all` or, given no `steps`, as `run_until_quiet`.
  void advance(std::optional<std::uint64_t> steps, const std::function<void()>& between_steps = {});
  /// Puts the records so far on the disk, and returns where a run would take them up from this
  /// step.
  std::optional<bookmark> secure();
  /// Takes the records of the last step, and returns the names of all files.
  std::vector<std::string> finish();

private:
  /// The steps from one in which something happens up to the next. Nothing changes over them, so
  /// they are recorded at once.
  struct stretch {
    std::uint64_t first = 0;
    std::uint64_t end = 0;
    /// What had been written before.
    std::uint64_t series_size = 0;
    std::size_t file_count = 0;
  };

  void begin_series();
  void follow_run();
  void take(std::uint64_t last, bool is_end);
  void add_row(std::uint64_t step);
  void end_row();
  void write_tables(std::uint64_t step);
  void write_frames(std::uint64_t step);
  void write_whole(const std::string& name, detail::function_ref<void(const std::string&)> write);
  std::string path_for(const std::string& name);

  simulation& run_;
  const std::optional<std::string> folder_;
  mirror& folders_;
  const std::optional<bookmark> earlier_;
  const bool is_recording_ = run_.is_true_anywhere(folder_.has_value());
  const bool has_series_ = !run_.observation_names().empty();
  timetable rows_;
  timetable tables_;
  timetable frames_;
  stretch stretch_;
  std::optional<detail::output_file> series_file_;
  std::uint64_t series_size_ = 0;
  detail::csv_writer series_{[this](std::string_view rows) {
    series_file_->write(rows);
    series_file_->flush();
    series_size_ += rows.size();
  }};
  std::optional<std::filesystem::path> staging_;
  std::vector<std::string> written_;
  std::size_t files_secured_ = 0;
};

}  // namespace throng::cli
