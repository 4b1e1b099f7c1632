#include "throng/cli/output/custodian.hpp"

#include <fmt/format.h>

#include "throng/cli/output/bookmark.hpp"
#include "throng/cli/output/checkpoint_claim.hpp"
#include "throng/spaces/checkpoints/folder.hpp"
#include "throng/support/disk.hpp"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

bool is_read_on_resuming(folder_number folder, const fs::path& file) {
  return folder == for_out ? file.filename() == series_name || file.filename() == signature_name
                           : folder == for_resume && file.extension() == ".checkpoint";
}

void hand_over_folder(folder_number folder, const fs::path& path, bool resumes,
                      const change_sink& send) try {
  if (!fs::exists(path)) return;
  send({.kind = file_change::open_folder, .folder = folder, .bytes = fs::canonical(path)});
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    const file_change blank{file_change::write, folder, entry.path().filename()};
    if (is_housekeeping(blank.name)) continue;
    if (fs::is_directory(entry.symlink_status())) {
      send({file_change::make_subfolder, folder, blank.name});
    } else if (resumes && is_read_on_resuming(folder, entry) && entry.is_regular_file()) {
      send_in_pieces(entry, blank, send);
    } else {
      send(blank);
    }
  }
} catch (const std::system_error& error) {
  throw input_error(fmt::format("{}: cannot read it: {}", path.string(), error.code().message()));
}

}  // namespace

custodian::custodian(const request& asked)
    : folders_{asked.out.value_or(""), asked.checkpoint.value_or("")} {
  if (asked.out) out_.claim(*asked.out, asked.overwrite, !asked.options.resume.empty());
  if (asked.checkpoint) claim_checkpoint_folder(*asked.checkpoint, checkpoint_lock_);
}

custodian::~custodian() {
  std::error_code ignored;
  if (checkpoint_lock_) fs::remove(draft_in(for_checkpoint), ignored);
}

void custodian::hand_over(const fs::path& resume, const change_sink& send) const {
  hand_over_folder(for_checkpoint, folders_[for_checkpoint], false, send);
  hand_over_folder(for_resume, resume, true, send);
  hand_over_folder(for_out, folders_[for_out], !resume.empty(), send);
  send({file_change::end_of_handover});
}

void custodian::apply(const file_change& change) {
  const fs::path& folder = folders_[change.folder];
  if (folder.empty()) throw run_error("space 0 wrote to a folder that the run does not have");
  const fs::path file = change.path_in(folder);
  switch (change.kind) {
    case file_change::write:
      change.write_to(unsynced_.emplace(file));
      break;
    case file_change::write_draft:
      change.write_to(draft_in(change.folder));
      break;
    case file_change::commit_draft:
      commit(draft_in(change.folder), file);
      break;
    case file_change::remove:
      if (unsynced_ == file) unsynced_.reset();
      fs::remove(file);
      break;
    default:
      throw run_error("space 0 asked for a change that only a launcher may");
  }
}

// These are the names that any later run clears, with or without a launcher.
fs::path custodian::draft_in(folder_number folder) const {
  return folders_[folder] / (folder == for_out ? staging_name : detail::checkpoint_draft_name);
}

// A checkpoint or a manifest vouches for the rows before it, so they reach the disk first.
void custodian::commit(const fs::path& draft, const fs::path& file) {
  if (unsynced_ && (file.extension() == ".checkpoint" || file.filename() == manifest_name)) {
    detail::flush_to_disk(*unsynced_);
    detail::flush_to_disk(unsynced_->parent_path());
    unsynced_.reset();
  }
  detail::flush_to_disk(draft);
  fs::rename(draft, file);
  detail::flush_to_disk(file.parent_path());
}

}  // namespace throng::cli
