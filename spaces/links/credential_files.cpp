#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "throng/spaces/links/certificates.hpp"
#include "throng/support/descriptor.hpp"
#include "throng/support/errors.hpp"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::array files{std::pair{"authority.pem", &credentials::authority},
                           std::pair{"certificate.pem", &credentials::certificate},
                           std::pair{"key.pem", &credentials::key}};

[[noreturn]] void fail_to(std::string_view verb, const fs::path& path) {
  const char* reason = std::strerror(errno);
  throw input_error(fmt::format("cannot {} {}: {}", verb, path.string(), reason));
}

std::string read_pem(const fs::path& path) {
  constexpr std::streamsize max_bytes = 64 << 10;
  std::string text(max_bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file || file.read(text.data(), max_bytes).bad()) fail_to("read", path);
  return text.substr(0, static_cast<std::size_t>(file.gcount()));
}

void make_private_folder(fs::path folder) {
  if (!folder.has_filename()) folder = folder.parent_path();
  std::error_code shown_by_mkdir;
  fs::create_directories(folder.parent_path(), shown_by_mkdir);
  if (::mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) fail_to("create", folder);
}

}  // namespace

credentials credentials::load(const std::string& directory) {
  credentials keys;
  for (const auto& [name, text] : files) keys.*text = read_pem(fs::path{directory} / name);
  if (const auto flaw = detail::links::flaw_of(keys)) {
    throw input_error(fmt::format("the credentials in {} are of no use: {}", directory, *flaw));
  }
  return keys;
}

void credentials::save(const std::string& directory) const {
  const fs::path folder{directory};
  make_private_folder(folder);
  for (const auto& [name, text] : files) {
    if (std::error_code ignored; fs::exists(folder / name, ignored)) {
      throw input_error(fmt::format("{} exists already, and credentials are never overwritten",
                                    (folder / name).string()));
    }
  }
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    const detail::descriptor file{
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (!file.write(this->*text)) fail_to("write", path);
  }
}

}  // namespace throng
