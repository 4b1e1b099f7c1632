#include "throng/cli/system/lock_file.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace throng::cli {
namespace {

bool is_file_at(int descriptor, const std::filesystem::path& path) {
  struct stat opened = {};
  struct stat named = {};
  return ::fstat(descriptor, &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

}  // namespace

lock_file::lock_file(std::filesystem::path path)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
  // Some cluster file systems are mounted without locks, and must be usable all the same.
  const bool taken = ::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  // The last holder may have removed the file between our opening and our locking it.
  held_ = !taken && is_file_at(descriptor_, path_);
}

lock_file::~lock_file() {
  if (held_) ::unlink(path_.c_str());
  ::close(descriptor_);
}

}  // namespace throng::cli
