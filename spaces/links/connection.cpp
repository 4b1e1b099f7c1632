#include "throng/spaces/links/connection.hpp"

#include <array>

namespace throng::detail::links {
namespace {

/// What one connection moves before the others, and the heartbeats, get their turn.
constexpr std::size_t chunk_bytes = 1 << 20;
/// Below this, a copy costs less than a system call.
constexpr std::size_t small_bytes = 64 << 10;
constexpr std::size_t tls_record_bytes = 16 << 10;

}  // namespace

connection::connection(event_loop& loop, descriptor socket, side role, handlers owner)
    : owner_(std::move(owner)),
      socket_(
          std::in_place, loop, std::move(socket), [this] { read_chunk(); },
          [this] { shaken_ ? write_chunk() : read_chunk(); }),
      channel_(channel::over(socket_->number(), role, loop)) {
  // The caller has the handshake's first word.
  socket_->await_writable(role == side::calling);
}

void connection::write(std::string bytes) {
  if (!can_write_ || bytes.empty()) return;
  unsent_ += bytes.size();
  const bool last_may_grow = pieces_.size() > (stalled_ ? 1U : 0U);
  if (last_may_grow && pieces_.back().size() + bytes.size() <= small_bytes) {
    pieces_.back() += bytes;
  } else {
    pieces_.push_back(std::move(bytes));
  }
}

void connection::flush() {
  if (can_write_ && shaken_ && !stalled_) write_chunk();
}

void connection::close() {
  stop_writing();
  socket_.reset();
}

void connection::read_chunk() {
  // Larger than a TLS record, so that no bytes stay behind in OpenSSL, unseen by the loop.
  std::array<char, 4 * tls_record_bytes> buffer;
  try {
    if (!shaken_) {
      // Waiting to write before the handshake is over would spin.
      socket_->await_writable(false);
      shaken_ = channel_->shake_hands();
      return flush();
    }
    for (std::size_t total = 0; total < chunk_bytes && is_open();) {
      const std::size_t count = channel_->read(buffer);
      if (count > 0) owner_.on_bytes({buffer.data(), count});
      if (count < tls_record_bytes) break;  // Most likely the last; if not, the loop calls again.
      total += count;
    }
  } catch (const link_error& error) {
    owner_.on_failure(error);
  }
}

void connection::write_chunk() {
  try {
    for (std::size_t total = 0; total < chunk_bytes && !pieces_.empty();) {
      const std::string_view piece = pieces_.front();
      const std::size_t count = channel_->write(piece.substr(written_, chunk_bytes));
      if (count == 0) break;
      total += count;
      unsent_ -= count;
      written_ += count;
      if (written_ < piece.size()) continue;
      pieces_.pop_front();
      written_ = 0;
    }
  } catch (const link_error&) {
    // The peer's last words may be unread, so it is for reading to report the end.
    stop_writing();
  }
  stalled_ = !pieces_.empty();
  socket_->await_writable(stalled_);
  owner_.on_progress();
}

void connection::stop_writing() {
  can_write_ = false;
  pieces_.clear();
  unsent_ = 0;
}

}  // namespace throng::detail::links
