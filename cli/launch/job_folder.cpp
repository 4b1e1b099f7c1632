#include "throng/cli/launch/job_folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "throng/support/descriptor.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;
using detail::descriptor;

[[noreturn]] void refuse(const fs::path& folder, std::string_view cause) {
  throw input_error(
      fmt::format("{}: cannot use it as the job's folder: {}", folder.string(), cause));
}

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

job_folder::job_folder(const fs::path& path, const std::string& job)
    : file_(path / fmt::format("job-{}.invitation", job)) {
  const fs::path folder = file_.parent_path();
  std::error_code shown_by_mkdir;
  fs::create_directories(folder.parent_path(), shown_by_mkdir);
  if (::mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) refuse(path, last_error());
  struct stat found = {};
  if (::stat((folder / ".").c_str(), &found) != 0) refuse(path, last_error());
  // Whoever can write there could invite the ranks to a job of their own.
  if (found.st_uid != ::geteuid() || (found.st_mode & (S_IWGRP | S_IWOTH)) != 0) {
    refuse(path, "others can write to it; name a new folder, or one of yours with mode 700");
  }
}

void job_folder::leave(const invitation& card) {
  has_left_one_ = true;
  std::string draft = file_.string() + ".XXXXXX";
  const bool is_written = descriptor{::mkostemp(draft.data(), O_CLOEXEC)}.write(to_bytes(card));
  if (is_written && ::rename(draft.c_str(), file_.c_str()) == 0) return;
  const std::string cause = last_error();
  ::unlink(draft.c_str());
  refuse(file_.parent_path(), cause);
}

void job_folder::withdraw() noexcept {
  if (has_left_one_.exchange(false)) ::unlink(file_.c_str());
}

std::optional<invitation> job_folder::find() const try {
  // Opening the folder makes an NFS client forget that the file was missing a moment ago.
  const descriptor folder{::open(file_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  const descriptor file{::openat(folder.number(), file_.filename().c_str(), O_RDONLY | O_CLOEXEC)};
  return file ? std::optional(read_invitation(file.number())) : std::nullopt;
} catch (const run_error&) {
  return std::nullopt;  // Not this job's, whose rank 0 will replace it.
}

invitation job_folder::await(std::chrono::milliseconds patience) const {
  const auto give_up_at = std::chrono::steady_clock::now() + patience;
  do {
    if (std::optional<invitation> card = find()) return *std::move(card);
    std::this_thread::sleep_for(std::chrono::milliseconds{50});
  } while (std::chrono::steady_clock::now() < give_up_at);
  throw run_error(
      fmt::format("rank 0 has not written {}; do all hosts share that folder?", file_.string()));
}

}  // namespace throng::cli
