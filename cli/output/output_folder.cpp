#include "throng/cli/output/output_folder.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "throng/support/disk.hpp"
#include "throng/support/entropy.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/output_file.hpp"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view lock_name = ".throng-lock";

}  // namespace

bool is_signed_by(const fs::path& folder, const std::string& identity) {
  std::string found;
  return std::ifstream(folder / signature_name) >> found && found == identity;
}

void output_folder::claim(const fs::path& path, bool overwrite, bool resumes) try {
  const std::scoped_lock guard(mutex_);
  path_ = path;
  overwrite_ = overwrite;
  make_directories();
  if (!lock_.emplace(path_ / lock_name).held()) {
    throw input_error(fmt::format("{}: another run is writing to this folder", path.string()));
  }
  if (!resumes) check_room_for_one(manifest_name);
  fs::remove_all(path_ / staging_name);  // Left by a run that crashed.
} catch (const std::system_error& error) {
  throw input_error(fmt::format("{}: cannot use it as the output folder: {}", path.string(),
                                error.code().message()));
}

void output_folder::make_directories() {
  fs::path level;
  for (const fs::path& part : path_) {
    level /= part;
    if (fs::exists(level)) continue;
    detail::make_folder(level);
    made_.push_back(level);
  }
}

void output_folder::take_up(std::span<const std::string> records) {
  overwrite_ = true;
  kept_ = {records.begin(), records.end()};
  kept_.emplace(signature_name);
}

void output_folder::make_room(std::span<const std::string> names,
                              const name_test& is_record) const {
  check_room_for_one(manifest_name);
  for (const std::string& name : names) {
    if (name == manifest_name || name == signature_name || is_record(name)) {
      throw input_error(fmt::format("the model's file {} has the name of the runner's", name));
    }
    check_room_for_one(name);
  }
  std::vector<fs::path> records;
  for (const fs::path& file : fs::directory_iterator(path_)) {
    if (is_record(file.filename())) check_room_for_one(records.emplace_back(file.filename()));
  }
  // First, so that the earlier run never takes this one's files for its own.
  if (!kept_.contains(std::string{signature_name}) && fs::remove(path_ / signature_name)) {
    detail::flush_to_disk(path_);
  }
  if (records.empty()) return;
  fs::remove(path_ / manifest_name);
  for (const std::string& name : names) fs::remove(path_ / name);
  for (const fs::path& name : records) {
    if (!kept_.contains(name)) fs::remove(path_ / name);
  }
}

std::string output_folder::sign() const {
  std::string identity = detail::random_token();
  detail::write_file(path_ / signature_name, identity + '\n');
  detail::flush_to_disk(path_ / signature_name);
  return identity;
}

void output_folder::check_room_for_one(const fs::path& name) const {
  const fs::path target = path_ / name;
  const fs::file_status found = fs::symlink_status(target);
  if (fs::is_directory(found)) {
    throw input_error(fmt::format("{} is a folder, where the run writes a file", target.string()));
  }
  if (fs::exists(found) && !overwrite_) {
    throw input_error(fmt::format("{} already exists; choose another --out, or add --overwrite",
                                  target.string()));
  }
}

void output_folder::publish(const file_writer& write_files, std::string_view manifest) {
  const std::scoped_lock guard(mutex_);
  if (!lock_) throw std::logic_error("the output folder is not claimed");
  const fs::path staging = path_ / staging_name;
  fs::create_directory(staging);
  write_files(staging);
  const std::vector<fs::path> files(fs::directory_iterator(staging), {});
  detail::write_file(staging / manifest_name, manifest);
  for (const fs::path& file : fs::directory_iterator(staging)) {
    check_room_for_one(file.filename());
    detail::flush_to_disk(file);
  }
  // The old manifest goes first and the new one comes last, so none describes a mixture of runs.
  fs::remove(path_ / manifest_name);
  for (const fs::path& file : files) fs::rename(file, path_ / file.filename());
  fs::rename(staging / manifest_name, path_ / manifest_name);
}

void output_folder::release() noexcept {
  const std::scoped_lock guard(mutex_);
  std::error_code ignored;
  if (lock_ && lock_->held()) fs::remove_all(path_ / staging_name, ignored);
  lock_.reset();
  // Only empty folders go, so published files stay, whether this run's or another's.
  for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), ignored);
}

}  // namespace throng::cli
