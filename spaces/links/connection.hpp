#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "throng/spaces/links/sockets.hpp"

namespace throng::detail::links {

/// A stream of bytes each way, on the loop. Unlike CAF's own stream it sends large strings from
/// where they lie, tries the socket at once, and can be closed with bytes unsent.
class connection {
public:
  /// Any of these may close the connection, but not destroy it.
  struct handlers {
    /// May throw `link_error`.
    std::function<void(std::string_view bytes)> on_bytes;
    /// `unsent` may have fallen.
    std::function<void()> on_progress;
    std::function<void(const link_error& error)> on_failure;
  };

  connection(event_loop& loop, descriptor socket, side role, handlers owner);

  /// Nothing leaves until `flush`, so that small writes share a system call.
  void write(std::string bytes);
  void flush();
  std::size_t unsent() const { return unsent_; }

  /// Drops what is unsent. No handler is called after it.
  void close();
  bool is_open() const { return socket_.has_value(); }

private:
  void read_chunk();
  void write_chunk();
  void stop_writing();

  handlers owner_;
  std::optional<watch> socket_;
  std::unique_ptr<channel> channel_;
  bool shaken_ = false;
  bool can_write_ = true;
  /// The first piece is waiting for room in the socket, and must not move or grow.
  bool stalled_ = false;

  std::deque<std::string> pieces_;
  /// Of the first piece.
  std::size_t written_ = 0;
  std::size_t unsent_ = 0;
};

}  // namespace throng::detail::links
