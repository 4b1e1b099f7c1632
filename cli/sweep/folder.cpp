#include "throng/cli/sweep/folder.hpp"

#include <fmt/format.h>

#include "throng/cli/sweep/errands.hpp"
#include "throng/cli/sweep/journal.hpp"
#include "throng/support/disk.hpp"

namespace throng::cli::sweep {
namespace {

constexpr std::string_view file_names[] = {journal_name, runs_table_name, timings_table_name,
                                           series_table_name};
constexpr std::string_view folder_names[] = {checkpoints_name, run_folders_name};

}  // namespace

folder::folder(const brief& sweep)
    : path_(sweep.asked.common.out.value()),
      overwrite_(sweep.asked.common.overwrite),
      wanted_(identity::of(sweep)) {
  claim_.claim(path_, overwrite_, true);
  std::filesystem::exists(path_ / identity_name) ? take_over_sweep() : take_over_other_files();
}

void folder::take_over_sweep() {
  try {
    earlier_ = identity::read(path_ / identity_name);
  } catch (const input_error& error) {
    if (!is_filled(journal_name)) refuse_other_folders();
    return give_up_earlier(error.what());
  }
  const std::string difference = earlier_->difference_from(wanted_);
  if (difference.empty())
    return wanted_.inputs.insert(earlier_->inputs.begin(), earlier_->inputs.end());
  // A sweep that a mistake has made fail throughout is no loss, and is in the way of the right one.
  if (journal::has_only_failures(path_ / journal_name) && !is_filled(checkpoints_name))
    return clear();
  give_up_earlier(fmt::format("{} holds another sweep: {}", path_.string(), difference));
}

// Not even --overwrite removes a whole folder that may be someone's own.
void folder::refuse_other_folders() const {
  for (const std::string_view name : folder_names) {
    if (!is_filled(name)) continue;
    throw input_error(
        fmt::format("{} is in the way of the sweep's own folder; choose another --out",
                    (path_ / name).string()));
  }
}

void folder::take_over_other_files() {
  refuse_other_folders();
  for (const std::string_view name : file_names) {
    if (is_filled(name)) return give_up_earlier((path_ / name).string() + " already exists");
  }
}

bool folder::is_filled(std::string_view name) const {
  return std::filesystem::exists(path_ / name) && !std::filesystem::is_empty(path_ / name);
}

void folder::give_up_earlier(const std::string& cause) {
  if (!overwrite_) throw input_error(cause + "; choose another --out, or add --overwrite");
  clear();
}

// The identity stays until `sign` replaces it, so it never speaks for another sweep's outcomes.
void folder::clear() {
  for (const std::string_view name : folder_names) std::filesystem::remove_all(path_ / name);
  for (const std::string_view name : file_names) std::filesystem::remove(path_ / name);
  detail::flush_to_disk(path_);
  earlier_.reset();
}

void folder::sign() {
  if (earlier_ && earlier_->build == wanted_.build && earlier_->inputs == wanted_.inputs) return;
  write(identity_name, [this](detail::output_file& file) { file.write(wanted_.text()); });
}

void folder::write(std::string_view name,
                   const std::function<void(detail::output_file&)>& fill) const {
  detail::output_file file(path_ / staging_name);
  fill(file);
  file.sync();
  file.close();
  std::filesystem::rename(path_ / staging_name, path_ / name);
}

void folder::tidy() const {
  std::error_code ignored;
  std::filesystem::remove(path_ / checkpoints_name, ignored);
}

}  // namespace throng::cli::sweep
