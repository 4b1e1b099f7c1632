#include "throng/io/file.hpp"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "throng/actors/errors.hpp"

namespace throng::detail {

void throw_unreadable(const std::string& path) {
  throw input_error(
      fmt::format("{}: cannot read: {}", path, std::generic_category().message(errno)));
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const auto check_read = [&](bool succeeded) {
    if (!succeeded) throw_unreadable(path);
  };
  const auto check_size = [&](std::size_t bytes) {
    if (bytes <= max_bytes) return bytes;
    throw input_error(fmt::format("{}: the file is larger than {} MiB", path, max_bytes >> 20));
  };

  const std::unique_ptr<std::FILE, file_closer> file(std::fopen(path.c_str(), "rb"));
  struct stat status = {};
  check_read(file && fstat(fileno(file.get()), &status) == 0);

  std::string bytes;
  bytes.reserve(check_size(static_cast<std::size_t>(status.st_size)));
  std::array<char, std::size_t{1} << 16> chunk{};
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
    check_read(std::ferror(file.get()) == 0);
    check_size(bytes.size() + count);  // A pipe has no size to check beforehand.
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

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

}  // namespace throng::detail
