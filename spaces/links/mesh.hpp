#pragma once

#include <future>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "throng/spaces/links/door.hpp"
#include "throng/spaces/links/event_queue.hpp"
#include "throng/spaces/links/send_queue.hpp"

namespace throng::detail::links {

/// One process's links to the others, by rank. It is where other threads meet the loop.
class mesh {
public:
  /// Hears, on the loop, of what happens before `start`.
  struct observer {
    std::function<void(unsigned peer, const Packet& packet)> on_packet;
    /// Returns whether the end counts. If not, the rank is as if it had never been linked.
    std::function<bool(unsigned peer, const ending& end)> on_end;
  };

  mesh(job wanted, observer gathering);
  /// Takes leave, within the deadline.
  ~mesh();

  // For the thread that gathers the job.

  void open_door(descriptor listener, judge decide);
  void close_door();
  void call(unsigned peer, descriptor socket, const Packet& first);
  void tell(unsigned peer, const Packet& packet);
  /// From here on it is the job's `on_loss` that hears of losses.
  void start();
  /// Ends every link, and tells the peers why.
  void give_up(const std::string& reason);

  // For any thread, as in `network`.

  void send(unsigned peer, std::string frame);
  void throttle() { outgoing_.wait_for_room(); }
  event_queue& events() { return events_; }
  void drop(unsigned peer);

private:
  void part(const Packet& last, std::chrono::milliseconds limit);

  // These run on the loop.
  void attach(unsigned peer, std::unique_ptr<peer_link> link);
  void detach(unsigned peer, const ending& end);
  peer_link* link_to(unsigned peer);
  void send_queued();

  const job job_;
  event_queue events_;
  send_queue outgoing_;

  // Only the loop touches these.
  std::optional<observer> gathering_;
  std::vector<std::pair<unsigned, std::string>> lost_before_start_;
  std::optional<door> door_;
  std::map<unsigned, std::unique_ptr<peer_link>> links_;
  /// Set while parting.
  std::optional<std::promise<void>> all_ended_;

  /// Last, so that its thread ends first.
  event_loop loop_;
};

}  // namespace throng::detail::links
