#pragma once

#include <cerrno>
#include <cstdint>
#include <span>
#include <system_error>

#include <unistd.h>

namespace throng::detail {

/// `move` is `pread` or `pwrite`, either of which may do a part. Returns where the bytes end, or
/// throws `std::system_error`.
template <class Byte>
std::uint64_t transfer_all(auto move, int file, std::span<Byte> bytes, std::uint64_t at) {
  while (!bytes.empty()) {
    const ssize_t done = move(file, bytes.data(), bytes.size(), static_cast<off_t>(at));
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) throw std::system_error(done == 0 ? EIO : errno, std::generic_category());
    bytes = bytes.subspan(static_cast<std::size_t>(done));
    at += static_cast<std::uint64_t>(done);
  }
  return at;
}

}  // namespace throng::detail
