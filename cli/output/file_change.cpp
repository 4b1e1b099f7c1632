#include "throng/cli/output/file_change.hpp"

#include <algorithm>
#include <sstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <google/protobuf/stubs/strutil.h>

#include "throng/cli/output/output_folder.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/spaces/checkpoints/folder.hpp"
#include "throng/support/disk.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli {
namespace {

constexpr std::uint64_t max_piece_bytes = 192 << 10;

bool read_base64(std::istream& fields, std::string& bytes) {
  std::string text;
  return std::getline(fields, text, ';') && google::protobuf::Base64Unescape(text, &bytes);
}

}  // namespace

std::filesystem::path file_change::path_in(const std::filesystem::path& holder) const {
  if (name.empty() || name == "." || name == ".." || name.find('/') != name.npos ||
      name.find('\0') != name.npos) {
    throw run_error(fmt::format("'{}' is not the name of a file in {}", name, holder.string()));
  }
  return holder / name;
}

void file_change::write_to(const std::filesystem::path& file) const try {
  const auto opened = detail::open_file(file, O_WRONLY | O_CREAT | O_NOFOLLOW);
  const auto end = detail::transfer_all(::pwrite, opened.number(), std::span{bytes}, offset);
  std::filesystem::resize_file(file, end);
} catch (const std::system_error& error) {
  throw std::system_error(error.code(), "cannot write " + path_in(file.parent_path()).string());
}

void send_in_pieces(const std::filesystem::path& file, file_change piece, const change_sink& send) {
  const auto opened = detail::open_file(file, O_RDONLY);
  const std::uint64_t size = std::filesystem::file_size(file);
  do {
    piece.bytes.resize(std::min(size - piece.offset, max_piece_bytes));
    const std::uint64_t end =
        detail::transfer_all(::pread, opened.number(), std::span{piece.bytes}, piece.offset);
    send(piece);
    piece.offset = end;
  } while (piece.offset < size);
}

bool is_housekeeping(std::string_view name) {
  return (name.starts_with(".throng-") && name != signature_name) ||
         name == detail::checkpoint_draft_name;
}

std::string to_line(const file_change& change) {
  return fmt::format("{} {} {};{};{};", unsigned{change.kind}, unsigned{change.folder},
                     change.offset, in_base64(change.name), in_base64(change.bytes));
}

file_change change_in(std::string_view line) {
  std::istringstream fields{std::string(line)};
  unsigned kind = 0;
  unsigned folder = 0;
  file_change change;
  (fields >> kind >> folder >> change.offset).ignore();
  if (!read_base64(fields, change.name) || !read_base64(fields, change.bytes) || fields.eof() ||
      kind > file_change::end_of_handover || folder >= folder_count) {
    throw run_error("a file was damaged on its way between the launcher and space 0");
  }
  change.kind = static_cast<file_change::kind_type>(kind);
  change.folder = static_cast<folder_number>(folder);
  return change;
}

}  // namespace throng::cli
