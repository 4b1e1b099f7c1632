#include "throng/support/output_file.hpp"

#include <cerrno>
#include <system_error>
#include <utility>

#include <unistd.h>

namespace throng::detail {

output_file::output_file(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "wb")) {
  if (!file_) fail();
}

output_file::output_file(std::string path, std::uint64_t kept)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "ab")) {
  if (!file_ || ftruncate(fileno(file_.get()), static_cast<off_t>(kept)) != 0) fail();
}

void output_file::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void output_file::flush() {
  if (std::fflush(file_.get()) != 0) fail();
}

void output_file::sync() {
  flush();
  if (fsync(fileno(file_.get())) != 0) fail();
}

void output_file::close() {
  if (std::fclose(file_.release()) != 0) fail();
}

void output_file::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), path_ + ": cannot write");
}

void write_file(const std::string& path, std::string_view text) {
  output_file file(path);
  file.write(text);
  file.close();
}

}  // namespace throng::detail
