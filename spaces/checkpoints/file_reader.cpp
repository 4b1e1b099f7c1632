#include "throng/spaces/checkpoints/file_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "throng/spaces/checkpoints/file_format.hpp"

namespace throng::detail {

checkpoint_reader::checkpoint_reader(std::filesystem::path path) try
    : path_(std::move(path)),
      file_(open_file(path_, O_RDONLY)),
      next_part_(checkpoint_magic.size()) {
  read_manifest();
  if (manifest_.format_version() > checkpoint_format_version) {
    throw input_error(
        fmt::format("{} is of format {}, from a later Throng; this one reads up to format {}",
                    path_.string(), manifest_.format_version(), checkpoint_format_version));
  }
  check_parts();
} catch (const std::system_error& error) {
  throw input_error(error.what());
}

bool checkpoint_reader::read_part(saved::Part& head, byte_buffer& image) {
  if (next_part_ == parts_end_) return false;
  next_part_ = read_record(next_part_, parts_end_, head, image);
  if (head.kind_case() == saved::Part::KIND_NOT_SET) fail("it has a part of no known kind");
  return true;
}

void checkpoint_reader::read_manifest() {
  const std::uint64_t size = std::filesystem::file_size(path_);
  if (size < checkpoint_magic.size() + sizeof parts_end_) fail("it is cut short");
  std::string magic(checkpoint_magic.size(), '\0');
  read_at(0, magic.data(), magic.size());
  if (magic != checkpoint_magic) fail("it does not begin as a checkpoint does");

  const std::uint64_t end = size - sizeof parts_end_;
  read_at(end, &parts_end_, sizeof parts_end_);
  byte_buffer unused;
  if (parts_end_ < next_part_ || parts_end_ >= end ||
      read_record(parts_end_, end, manifest_, unused) != end) {
    fail("it is cut short, or its end is overwritten");
  }
}

void checkpoint_reader::check_parts() {
  saved::Part head;
  byte_buffer image;
  std::uint64_t count = 0;
  while (read_part(head, image)) ++count;
  if (count != manifest_.part_count()) {
    fail(fmt::format("it has {} parts of {}", count, manifest_.part_count()));
  }
  next_part_ = checkpoint_magic.size();
}

std::uint64_t checkpoint_reader::read_record(std::uint64_t at, std::uint64_t limit,
                                             google::protobuf::MessageLite& message,
                                             byte_buffer& bulk) const {
  const std::uint64_t room = limit - at;
  record_header header;
  if (room >= sizeof header) read_at(at, &header, sizeof header);
  // The first two keep the sum from overflowing.
  if (header.message_size > room || header.bulk_size > room || header.record_size() > room) {
    fail(fmt::format("the record at byte {} is cut short", at));
  }
  std::string text(header.message_size, '\0');
  bulk.clear();
  const std::uint64_t bulk_at = read_at(at + sizeof header, text.data(), text.size());
  const std::uint64_t end = read_at(bulk_at, bulk.extend(header.bulk_size), header.bulk_size);
  if (header != record_header::of(text, bulk.view()) || !message.ParseFromString(text)) {
    fail(fmt::format("the record at byte {} does not match its checksum", at));
  }
  return end;
}

std::uint64_t checkpoint_reader::read_at(std::uint64_t at, void* into, std::size_t size) const try {
  return transfer_all(::pread, file_.number(), std::span{static_cast<std::byte*>(into), size}, at);
} catch (const std::system_error& error) {
  fail(error.code().message());
}

void checkpoint_reader::fail(const std::string& cause) const {
  throw damaged_checkpoint(fmt::format("{} is damaged: {}", path_.string(), cause));
}

}  // namespace throng::detail
