#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "throng/spaces/links/connection.hpp"
#include "throng/spaces/links/packets.hpp"
#include "throng/spaces/links/ticker.hpp"

namespace throng::detail::links {

/// How a link ended.
struct ending {
  enum kind_type : std::uint8_t { left, lost, stranger };

  kind_type kind = lost;
  std::string cause = {};
};

/// Packets and frames to and from one other process, which must show signs of life. On the loop.
class peer_link {
public:
  /// Any of these may replace them all, but not destroy the link.
  struct handlers {
    std::function<void(const Packet& packet)> on_packet = [](const Packet&) {};
    std::function<void(std::string frame)> on_frame = [](const std::string&) {};
    /// The last call.
    std::function<void(const ending& end)> on_end = [](const ending&) {};
    std::function<void(std::size_t unsent)> on_progress = [](std::size_t) {};
  };

  peer_link(event_loop& loop, descriptor socket, side role, std::chrono::milliseconds deadline);

  void report_to(handlers owner) { owner_ = std::move(owner); }
  /// Starts the heartbeats. Until then the other end can send no frame, and has one deadline in
  /// all, however much it says.
  void trust();

  void send(const Packet& packet);
  /// Leaves with the next `flush`.
  void queue_frame(std::string frame);
  void flush();

  /// Sends a last packet, and ignores the peer until it hangs up. Closing at once could reset the
  /// connection, and destroy what is still on its way.
  void part(const Packet& last);
  void end(const ending& end);

private:
  void fail(const link_error& error);
  void take(std::string_view bytes);
  void take(const Packet& packet);
  void begin_frame(std::size_t size);
  void fill_frame(std::string_view& bytes);
  void beat();
  void keep_pace_with(std::chrono::milliseconds deadline);
  void tick();

  handlers owner_;
  connection stream_;
  bool trusted_ = false;
  bool parting_ = false;

  packet_reader reader_;
  std::string frame_;
  std::size_t frame_lacks_ = 0;

  std::optional<ticker> ticker_;
  std::chrono::milliseconds deadline_;
  std::chrono::nanoseconds period_ = std::chrono::nanoseconds::max();
  std::chrono::nanoseconds silence_{};
};

}  // namespace throng::detail::links
