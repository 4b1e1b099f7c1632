#include "throng/cli/system/build_id.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>
#include <link.h>

#include "throng/actors/bytes.hpp"
#include "throng/cli/system/file_hash.hpp"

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

}  // namespace

std::string build_id() {
  std::string id;
  ::dl_iterate_phdr(find_build_id, &id);
  return id.empty() ? file_hash("/proc/self/exe") : id;
}

}  // namespace throng::cli
