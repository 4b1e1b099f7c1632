#include "throng/io/text/whole_file.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fmt/core.h>
#include <sys/stat.h>

#include "throng/io/text/text_lines.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/file_ptr.hpp"
#include "throng/support/memory.hpp"

namespace throng::detail {
namespace {

std::string read_all(const std::string& path, std::size_t max_bytes, bool is_text) {
  const auto check_size = [&](std::size_t bytes) {
    if (bytes <= max_bytes) return bytes;
    throw input_error(fmt::format("{}: the file is larger than {} MiB", path, max_bytes >> 20));
  };
  const file_ptr file(std::fopen(path.c_str(), "rb"));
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
      require_memory(static_cast<double>(size), path);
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

}  // namespace throng::detail
