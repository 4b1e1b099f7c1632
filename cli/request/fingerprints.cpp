#include "throng/cli/request/fingerprints.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <span>
#include <system_error>
#include <vector>

#include <fmt/format.h>
#include <link.h>
#include <xxhash.h>

#include "throng/actors/bytes.hpp"
#include "throng/actors/errors.hpp"
#include "throng/engine/arguments.hpp"

namespace throng::cli {
namespace {

/// In hex; empty if these ELF notes hold none.
std::string build_id_among(std::span<const std::byte> notes, std::size_t alignment) {
  const auto aligned = [alignment](std::size_t n) { return (n + alignment - 1) & -alignment; };
  for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= notes.size();) {
    const auto note = detail::load_bytes<ElfW(Nhdr)>(&notes[at]);
    const std::size_t content = aligned(at + sizeof note + note.n_namesz);
    if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof ELF_NOTE_GNU) {
      std::string id;
      for (const std::byte each : notes.subspan(content, note.n_descsz)) {
        id += fmt::format("{:02x}", static_cast<unsigned>(each));
      }
      return id;
    }
    at = aligned(content + note.n_descsz);
  }
  return "";
}

int find_build_id(dl_phdr_info* object, std::size_t /*size*/, void* found) {
  for (const ElfW(Phdr) & segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
    const auto* notes = reinterpret_cast<const std::byte*>(object->dlpi_addr + segment.p_vaddr);
    *static_cast<std::string*>(found) +=
        build_id_among({notes, segment.p_memsz}, std::max<std::size_t>(segment.p_align, 4));
  }
  return 1;  // The program itself comes first, and the libraries are not wanted.
}

constexpr std::size_t stretch_bytes = 1 << 16;
constexpr std::uintmax_t most_hashed_bytes = 256 << 20;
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

/// Covers the size, both ends, and between them the file's share of the list's stretches.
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

}  // namespace

std::string build_id() {
  std::string id;
  ::dl_iterate_phdr(find_build_id, &id);
  return id.empty() ? file_hash("/proc/self/exe") : id;
}

std::string file_hash(const std::filesystem::path& path) {
  file_hasher hasher{path};
  while (hasher.take_stretch()) {
  }
  return hasher.finish();
}

std::vector<input_file> input_hashes(const model_description& model,
                                     std::span<const argument> arguments, large_lists effort) {
  std::vector<input_file> files;
  for (const parameter_description& parameter : model.parameters) {
    const bool is_list = parameter.placeholder == detail::file_list_placeholder;
    if (!is_list && parameter.placeholder != "TEXT") continue;
    const std::string& text = detail::text_in_force(parameter, arguments);
    std::vector<std::string> paths = is_list ? detail::list_items(text) : std::vector{text};
    std::erase_if(paths, [](const std::string& path) {
      std::error_code ignored;
      return !std::filesystem::is_regular_file(path, ignored);
    });
    std::uintmax_t bytes = 0;
    for (const std::string& path : paths) bytes += std::filesystem::file_size(path);
    const bool is_sampled = is_list && effort == large_lists::sample && bytes > most_hashed_bytes;
    for (const std::string& path : paths) {
      const std::string hash = is_sampled ? sampled_hash(path, bytes) : file_hash(path);
      files.push_back({parameter.name, path, hash, is_list, is_sampled});
    }
  }
  return files;
}

}  // namespace throng::cli
