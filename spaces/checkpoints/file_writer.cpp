#include "throng/spaces/checkpoints/file_writer.hpp"

#include <fcntl.h>

#include "throng/spaces/checkpoints/file_format.hpp"
#include "throng/spaces/checkpoints/folder.hpp"

namespace throng::detail {

checkpoint_writer::checkpoint_writer(std::filesystem::path path)
    : path_(std::move(path)),
      draft_(path_.parent_path() / checkpoint_draft_name),
      file_(open_file(draft_, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW)),
      size_(checkpoint_magic.size()) {}

checkpoint_writer::~checkpoint_writer() { ::unlink(draft_.c_str()); }

void checkpoint_writer::add(const saved::Part& head, std::span<const std::byte> image) {
  append(head.SerializeAsString(), image);
  ++part_count_;
}

void checkpoint_writer::commit(saved::Manifest& manifest) {
  manifest.set_format_version(checkpoint_format_version);
  manifest.set_part_count(part_count_);
  const std::string message = manifest.SerializeAsString();
  // Protobuf's answer to more than 2 GiB.
  if (message.empty()) throw std::system_error(std::make_error_code(std::errc::message_size));
  const std::uint64_t start = append(message, {});
  write_at(size_, std::as_bytes(std::span{&start, 1}));
  write_at(0, std::as_bytes(std::span{checkpoint_magic}));
  if (::fsync(file_.number()) != 0) throw std::system_error(errno, std::generic_category());
  std::filesystem::rename(draft_, path_);
  flush_to_disk(path_.parent_path());
}

std::uint64_t checkpoint_writer::append(const std::string& message,
                                        std::span<const std::byte> bulk) {
  const record_header header = record_header::of(message, bulk);
  const std::string lead =
      std::string{reinterpret_cast<const char*>(&header), sizeof header} + message;
  const std::uint64_t start = size_.fetch_add(header.record_size());
  start_flushing(start, write_at(write_at(start, std::as_bytes(std::span{lead})), bulk));
  return start;
}

std::uint64_t checkpoint_writer::write_at(std::uint64_t at,
                                          std::span<const std::byte> bytes) const {
  return transfer_all(::pwrite, file_.number(), bytes, at);
}

/// Has the disk work while later blocks are encoded. It is only a hint: `commit` reports failures.
void checkpoint_writer::start_flushing(std::uint64_t first, std::uint64_t end) const {
  constexpr std::uint64_t stride = std::uint64_t{8} << 20;
  const auto from = static_cast<off_t>(first / stride * stride);
  const auto to = static_cast<off_t>(end / stride * stride);
  if (from != to) ::sync_file_range(file_.number(), from, to - from, SYNC_FILE_RANGE_WRITE);
}

}  // namespace throng::detail
