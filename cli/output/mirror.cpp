#include "throng/cli/output/mirror.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "throng/cli/output/output_folder.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

/// The time given to a file once it is sent, so that any later write shows, however soon.
const auto long_ago = std::chrono::file_clock::from_sys(std::chrono::sys_seconds{});

bool is_new(const fs::path& file) {
  return fs::exists(file) && fs::last_write_time(file) != long_ago;
}

}  // namespace

void mirror::fill(const request& asked, const std::function<file_change()>& receive,
                  change_sink send) {
  send_ = std::move(send);
  if (!root_) root_.emplace();
  const fs::path& root = root_->path();
  sent_.clear();
  folders_ = {{{asked.out.value_or(""), root / "out", ""},
               {asked.checkpoint.value_or(""), root / "checkpoint", ""},
               {asked.options.resume, root / "resume", ""}}};
  for (const folder& each : folders_) fs::remove_all(each.local);
  for (file_change news = receive(); news.kind != news.end_of_handover; news = receive()) {
    if (news.kind == news.open_folder) {
      open(news);
      continue;
    }
    const fs::path file = news.path_in(folders_[news.folder].local);
    if (news.kind == news.make_subfolder) {
      fs::create_directory(file);
      note_as_sent(file);
    } else if (!news.bytes.empty() || !sent_.contains(file)) {  // Two flags may name one folder.
      news.write_to(file);
      note_as_sent(file);
    }
  }
}

void mirror::open(const file_change& news) {
  folder& opened = folders_[news.folder];
  const auto* twin = std::ranges::find(folders_, news.bytes, &folder::canonical);
  if (twin != folders_.end()) opened.local = twin->local;
  opened.canonical = news.bytes;
  fs::create_directory(opened.local);
}

fs::path mirror::stand_in(const fs::path& typed) const {
  const auto* found = std::ranges::find(folders_, typed, &folder::typed);
  return typed.empty() || found == folders_.end() ? typed : found->local;
}

std::string mirror::as_typed(std::string message) const {
  for (const folder& each : folders_) {
    const std::string local = each.local;
    const std::string typed = each.typed;
    if (typed.empty()) continue;
    for (auto at = message.find(local); at != message.npos;
         at = message.find(local, at + typed.size())) {
      message.replace(at, local.size(), typed);
    }
  }
  return message;
}

void mirror::send_tail(const fs::path& file, std::uint64_t offset) {
  if (!root_) return;
  send_in_pieces(file, {file_change::write, for_out, file.filename(), offset}, send_);
  note_as_sent(file);
}

void mirror::send_file(const fs::path& file) {
  if (root_) send_whole(for_out, file);
}

void mirror::send_whole(folder_number number, const fs::path& file) {
  if (!fs::is_regular_file(file)) {
    throw run_error(
        fmt::format("{} is not a file, so it cannot go to the launcher", file.string()));
  }
  send_in_pieces(file, {file_change::write_draft, number, file.filename()}, send_);
  send_({file_change::commit_draft, number, file.filename()});
  // This host needs room for only one at a time. Truncating it would reach through a link.
  fs::remove(file);
  file_change{}.write_to(file);
  note_as_sent(file);
}

void mirror::settle() {
  for (const folder_number number : {for_out, for_checkpoint}) {
    if (!folders_[number].typed.empty() && fs::exists(folders_[number].local)) settle(number);
  }
}

// A manifest is first to go and last to come, and a checkpoint comes before an older one goes.
void mirror::settle(folder_number number) {
  const fs::path& local = folders_[number].local;
  const fs::path manifest = local / manifest_name;
  const auto remove = [&](const fs::path& file) {
    if (sent_.erase(file) != 0) send_({file_change::remove, number, file.filename()});
  };

  if (is_new(manifest) || !fs::exists(manifest)) remove(manifest);
  for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(local), {})) {
    if (file == manifest || is_housekeeping(file.filename().native())) continue;
    if (is_new(file)) send_whole(number, file);
  }
  if (is_new(manifest)) send_whole(number, manifest);
  for (const fs::path& file : std::vector(sent_.begin(), sent_.end())) {
    if (file.parent_path() == local && !fs::exists(file)) remove(file);
  }
}

void mirror::note_as_sent(const fs::path& file) {
  fs::last_write_time(file, long_ago);
  sent_.insert(file);
}

}  // namespace throng::cli
