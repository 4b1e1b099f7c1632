#include "throng/support/disk.hpp"

#include <fcntl.h>

namespace throng::detail {

descriptor open_file(const std::filesystem::path& path, int flags) {
  descriptor file{::open(path.c_str(), flags | O_CLOEXEC, 0666)};
  if (file) return file;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot open " + path.string());
}

void flush_to_disk(const std::filesystem::path& path) {
  const descriptor file = open_file(path, O_RDONLY);
  // Some file systems cannot flush a folder, and say so by EINVAL.
  if (::fsync(file.number()) == 0 || errno == EINVAL) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

void make_folder(const std::filesystem::path& path) {
  if (std::filesystem::create_directories(path)) flush_to_disk(path / "..");
}

}  // namespace throng::detail
