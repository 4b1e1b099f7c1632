#include "throng/io/file.hpp"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "throng/actors/errors.hpp"
#include "throng/actors/memory.hpp"
#include "throng/io/text_lines.hpp"

namespace throng::detail {
namespace {

constexpr std::size_t unchecked_bytes = std::size_t{32} << 20;

std::string read_all(const std::string& path, std::size_t max_bytes, bool is_text) {
  const auto check_size = [&](std::size_t bytes) {
    if (bytes <= max_bytes) return bytes;
    throw input_error(fmt::format("{}: the file is larger than {} MiB", path, max_bytes >> 20));
  };
  const std::unique_ptr<std::FILE, file_closer> file(std::fopen(path.c_str(), "rb"));
  struct stat status = {};
  if (!file || fstat(fileno(file.get()), &status) != 0) throw_unreadable(path);
  const std::size_t size = check_size(static_cast<std::size_t>(status.st_size));

  std::string bytes;
  std::array<char, std::size_t{1} << 16> chunk;
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
    if (std::ferror(file.get()) != 0) throw_unreadable(path);
    if (bytes.empty()) {
      if (is_text) require_text({chunk.data(), count}, {path});
      if (size > unchecked_bytes) require_memory(static_cast<double>(size), path);
      bytes.reserve(size);
    }
    check_size(bytes.size() + count);  // A pipe has no size to check beforehand.
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

}  // namespace

void throw_unreadable(const std::string& path) {
  throw input_error(
      fmt::format("{}: cannot read: {}", path, std::generic_category().message(errno)));
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
  return read_all(path, max_bytes, false);
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
  return read_all(path, max_bytes, true);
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
