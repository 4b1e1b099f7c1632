#include "throng/viewer/connection.hpp"

#include <algorithm>
#include <cerrno>

#include <poll.h>
#include <sys/socket.h>

namespace throng::view {
namespace {

using namespace std::chrono_literals;

constexpr auto idle_time = 5s;
constexpr auto transfer_time = 10s;
constexpr std::size_t most_header_bytes = 64 << 10;

}  // namespace

bool connection::is_ready(short events, clock::time_point deadline) const {
  for (pollfd wanted{socket_, events, 0};;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - clock::now()).count();
    if (left <= 0) return false;
    const int ready = ::poll(&wanted, 1, static_cast<int>(left));
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

bool connection::await_request() {
  if (unread_.empty() && !is_ready(POLLIN, clock::now() + idle_time)) return false;
  read_by_ = clock::now() + transfer_time;
  bytes_left_ = most_header_bytes + most_body_bytes;
  return true;
}

bool connection::is_readable() const { return !unread_.empty() || is_ready(POLLIN, read_by_); }

bool connection::is_writable() const { return is_ready(POLLOUT, clock::now() + transfer_time); }

ssize_t connection::read(char* into, std::size_t size) {
  if (bytes_left_ == 0 || !is_readable()) return -1;
  if (unread_.empty()) {
    const ssize_t count = ::recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    if (count <= 0) return count;
    unread_ = {buffer_.data(), static_cast<std::size_t>(count)};
  }
  const std::size_t count = unread_.copy(into, std::min(size, bytes_left_));
  unread_.remove_prefix(count);
  bytes_left_ -= count;
  return static_cast<ssize_t>(count);
}

// All of it, since httplib writes the status line and headers without looking at the count.
ssize_t connection::write(const char* bytes, std::size_t size) {
  for (std::string_view left{bytes, size}; !left.empty();) {
    if (!is_writable()) return -1;
    const ssize_t count = ::send(socket_, left.data(), left.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count < 0) return -1;
    left.remove_prefix(static_cast<std::size_t>(count));
  }
  return static_cast<ssize_t>(size);
}

}  // namespace throng::view
