#include "throng/cli/system/file_hash.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <system_error>
#include <vector>

#include <fmt/format.h>
#include <xxhash.h>

#include "throng/support/errors.hpp"

namespace throng::cli {
namespace {

constexpr std::size_t stretch_bytes = 1 << 16;
constexpr std::uintmax_t stretches_in_sample = 256;

class file_hasher {
public:
  explicit file_hasher(const std::filesystem::path& path, std::uint64_t seed = 0)
      : path_(path), file_(path, std::ios::binary) {
    XXH3_128bits_reset_withSeed(state_.get(), seed);
  }

  void go_to(std::uintmax_t offset) { file_.seekg(static_cast<std::streamoff>(offset)); }

  /// False at the end of the file.
  bool take_stretch() {
    file_.read(stretch_.data(), std::ssize(stretch_));
    if (!file_ && !file_.eof()) {
      throw input_error(fmt::format("{}: cannot read: {}", path_.string(),
                                    std::generic_category().message(errno)));
    }
    XXH3_128bits_update(state_.get(), stretch_.data(), static_cast<std::size_t>(file_.gcount()));
    return !file_.eof();
  }

  std::string finish() const {
    const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
  }

private:
  std::filesystem::path path_;
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(),
                                                                  XXH3_freeState};
  std::vector<char> stretch_ = std::vector<char>(stretch_bytes);
  std::ifstream file_;
};

}  // namespace

std::string file_hash(const std::filesystem::path& path) {
  file_hasher hasher{path};
  while (hasher.take_stretch()) {
  }
  return hasher.finish();
}

std::string sampled_hash(const std::filesystem::path& path, std::uintmax_t bytes_of_list) {
  const std::uintmax_t size = std::filesystem::file_size(path);
  const std::uintmax_t last_start = size - std::min<std::uintmax_t>(size, stretch_bytes);
  const std::uintmax_t gaps = 1 + size * stretches_in_sample / bytes_of_list;
  file_hasher hasher{path, size};
  for (std::uintmax_t nth = 0; nth <= gaps; ++nth) {
    hasher.go_to(last_start * nth / gaps);
    if (!hasher.take_stretch()) break;
  }
  return hasher.finish();
}

}  // namespace throng::cli
