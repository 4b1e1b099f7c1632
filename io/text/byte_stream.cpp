#include "throng/io/text/byte_stream.hpp"

#include <array>
#include <new>
#include <utility>

#include <zlib.h>

#include "throng/io/text/text_lines.hpp"
#include "throng/io/text/whole_file.hpp"

namespace throng::detail {

// Not gzread, which passes over a damaged member in silence if it follows a sound one.
struct byte_stream::inflater {
  inflater() {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&stream, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  }
  inflater(const inflater&) = delete;
  inflater& operator=(const inflater&) = delete;
  ~inflater() { inflateEnd(&stream); }

  z_stream stream = {};
  std::array<char, std::size_t{1} << 16> packed;
  bool is_between_members = false;
};

byte_stream::byte_stream(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rb")) {
  if (!file_) throw_unreadable(path_);
  constexpr int first_of_gzip = 0x1f;
  const int first = std::getc(file_.get());
  if (std::ferror(file_.get()) != 0) throw_unreadable(path_);
  if (std::ungetc(first, file_.get()) == first_of_gzip) inflater_ = std::make_unique<inflater>();

  head_.resize(1024);
  head_.resize(read(head_));
  unread_head_ = head_;
}

byte_stream::byte_stream(std::string path, std::string bytes)
    : path_(std::move(path)), head_(std::move(bytes)), unread_head_(head_) {}

byte_stream::~byte_stream() = default;

std::size_t byte_stream::read(std::span<char> room) {
  const std::size_t copied = unread_head_.copy(room.data(), room.size());
  unread_head_.remove_prefix(copied);
  room = room.subspan(copied);
  return copied + (inflater_ ? read_unpacked(room) : read_stored(room));
}

std::size_t byte_stream::read_stored(std::span<char> room) {
  if (!file_) return 0;
  const std::size_t count = std::fread(room.data(), 1, room.size(), file_.get());
  if (std::ferror(file_.get()) != 0) throw_unreadable(path_);
  return count;
}

std::size_t byte_stream::read_unpacked(std::span<char> room) {
  auto& [stream, packed, is_between_members] = *inflater_;
  stream.next_out = reinterpret_cast<Bytef*>(room.data());
  stream.avail_out = static_cast<uInt>(room.size());
  while (stream.avail_out > 0) {
    if (stream.avail_in == 0) {
      stream.next_in = reinterpret_cast<Bytef*>(packed.data());
      stream.avail_in = static_cast<uInt>(read_stored(packed));
      if (stream.avail_in == 0 && is_between_members) break;
    }
    const int outcome = inflate(&stream, Z_NO_FLUSH);
    is_between_members = outcome == Z_STREAM_END;
    if (is_between_members) {
      inflateReset(&stream);
    } else if (outcome != Z_OK) {
      text_position{path_}.fail(outcome == Z_BUF_ERROR ? "the gzip data is cut short"
                                                       : "the gzip data is damaged");
    }
  }
  return room.size() - stream.avail_out;
}

}  // namespace throng::detail
