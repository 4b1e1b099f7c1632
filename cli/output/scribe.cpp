#include "throng/cli/output/scribe.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "throng/support/disk.hpp"

namespace throng::cli {
namespace {

constexpr std::uint64_t no_step = std::numeric_limits<std::uint64_t>::max();

}  // namespace

scribe::scribe(simulation& run, const std::optional<std::string>& folder, mirror& folders,
               const recording& plan, const std::optional<bookmark>& earlier)
    : run_(run),
      folder_(folder ? std::optional{folders.stand_in(*folder).string()} : std::nullopt),
      folders_(folders),
      earlier_(earlier),
      rows_(plan.record_every, {}, true),
      tables_(plan.snapshot_every, plan.snapshot_at, plan.snapshot_every.has_value()),
      frames_(plan.frame_every, {}, true) {
  if (earlier) {
    written_ = earlier->files;
    files_secured_ = written_.size();
    series_size_ = earlier->series_size;
  }
  if (folder_ && has_series_) begin_series();
  follow_run();
  if (earlier) stretch_.first = earlier->step;
}

scribe::~scribe() {
  std::error_code ignored;
  if (staging_) std::filesystem::remove_all(*staging_, ignored);
}

void scribe::advance(std::optional<std::uint64_t> steps,
                     const std::function<void()>& between_steps) {
  const std::uint64_t end = run_.step() + std::min(steps.value_or(no_step), no_step - run_.step());
  simulation::condition look = [&] {
    if (between_steps) between_steps();
    // Idle steps are skipped, so their records are taken ahead; the last step's are left to
    // `finish`.
    const std::uint64_t next = std::min(run_.next_step().value_or(steps ? end : run_.step()), end);
    take(next > run_.step() ? next - 1 : run_.step(), false);
    return false;
  };
  if (!is_recording_ && !between_steps) look = nullptr;
  steps ? run_.do_all(*steps, look) : run_.run_until_quiet(look);
}

// The current stretch is left out, since its records depend on where the run ends.
std::optional<bookmark> scribe::secure() {
  follow_run();
  if (!folder_ || !earlier_) return earlier_;
  const std::filesystem::path folder = *folder_;
  for (; files_secured_ < stretch_.file_count; ++files_secured_) {
    // One that the user has taken away is no loss to the run.
    const std::filesystem::path file = folder / written_[files_secured_];
    if (std::filesystem::exists(file)) detail::flush_to_disk(file);
  }
  if (series_file_) series_file_->sync();
  detail::flush_to_disk(folder);

  bookmark mark{earlier_->identity, run_.step(), stretch_.first, written_, stretch_.series_size};
  mark.files.resize(stretch_.file_count);
  mark.note_series_tail(folder);
  return mark;
}

std::vector<std::string> scribe::finish() {
  take(run_.step(), true);
  if (series_file_) series_file_->close();
  return std::move(written_);
}

void scribe::follow_run() {
  if (run_.step() >= stretch_.end) stretch_ = {run_.step(), 0, series_size_, written_.size()};
  stretch_.end = run_.next_step().value_or(no_step);
}

/// Records the state as that of the current stretch, up to `last`.
void scribe::take(std::uint64_t last, bool is_end) {
  if (!is_recording_) return;
  follow_run();
  for (const std::uint64_t step : rows_.take(stretch_.first, last, is_end)) add_row(step);
  for (const std::uint64_t step : tables_.take(stretch_.first, last, is_end)) write_tables(step);
  for (const std::uint64_t step : frames_.take(stretch_.first, last, is_end)) write_frames(step);
}

}  // namespace throng::cli
