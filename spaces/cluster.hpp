#pragma once

#include <algorithm>
#include <chrono>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <wire.pb.h>

#include "throng/actors/address.hpp"
#include "throng/actors/packed.hpp"
#include "throng/schedulers/gauges.hpp"
#include "throng/spaces/network.hpp"

namespace throng::detail {

/// The spaces of a job as one of them talks to the others; with no network, it is alone. Any thread
/// may send, and one at a time may wait. Waiting throws if a space has failed or is lost.
class cluster {
public:
  using frame_handler = std::function<void(wire::Frame&)>;
  using fetch_server = std::function<wire::Fetched(const wire::Fetch&)>;

  cluster(std::shared_ptr<network> links, gauges& meters);

  unsigned rank() const { return rank_; }
  unsigned size() const { return static_cast<unsigned>(backlogs_.size()); }
  /// The other spaces, but for those that were expelled.
  const std::vector<unsigned>& peers() const { return peers_; }
  bool is_peer(unsigned space) const { return std::ranges::binary_search(peers_, space); }

  void send(unsigned peer, const wire::Frame& frame);
  void throttle();

  /// Sends a marker to all, and returns everyone's by space; an expelled one's is empty. Frames
  /// that come before a peer's marker go to `handle`, and those after it are kept for later.
  std::vector<wire::Marker> gather(wire::Marker mine, const frame_handler& handle = {});
  void barrier();
  /// A barrier at which space 0 alone gets what the others pass, by space.
  std::vector<std::string> hand_in(std::string ours);
  /// The same for any value that can be state, leaving out expelled spaces.
  template <class T>
  std::vector<T> gather_values(const T& mine);

  /// How long this space has waited for frames since it last asked.
  std::chrono::nanoseconds take_waiting_time() { return std::exchange(waited_, {}); }

  /// Has fetches answered whenever this space waits, when no turn is running.
  void serve(fetch_server server) { server_ = std::move(server); }
  wire::Fetched fetch(unsigned peer, const wire::Fetch& wanted);

  /// Under the real clock: frames up to each peer's marker, and losses. Nothing, if interrupted.
  struct tidings {
    unsigned peer;
    wire::Frame frame;
    std::optional<std::string> loss = {};
  };
  std::optional<tidings> listen();
  void interrupt();
  void expel(unsigned peer);
  /// While this is on, waiting passes over any lost space but the first, and `listen` tells of it.
  void defer_losses(bool defers) { defers_losses_ = defers; }

  /// Waits for the others' next markers. Then all throw the error of the earliest phase and the
  /// lowest block, as a single space would.
  [[noreturn]] void fail_together(const std::exception_ptr& error, std::uint64_t phase,
                                  block_id block);
  /// Makes every other space throw `error`.
  void abort(const std::exception_ptr& error) noexcept;
  /// Makes `abort` and `leave` do nothing, so that the others see this space as lost.
  void fall_silent() { aborted_ = true; }
  /// Serves the others until they have all left too.
  void leave() noexcept;

private:
  std::vector<wire::Marker> await_markers(wire::Marker mine, const frame_handler& handle);
  std::optional<tidings> receive();
  void await_frame();
  /// Throws for a loss that may be deferred no longer.
  bool is_passed_over(unsigned peer) const;
  std::optional<wire::Frame> take(unsigned peer);
  bool serves(unsigned peer, const wire::Frame& frame);

  std::shared_ptr<network> links_;
  gauges& meters_;
  unsigned rank_;
  std::vector<unsigned> peers_;
  std::vector<std::deque<wire::Frame>> backlogs_;
  fetch_server server_;
  std::chrono::nanoseconds waited_ = {};
  bool aborted_ = false;
  bool defers_losses_ = false;
  std::map<unsigned, std::string> deferred_losses_;
};

template <class T>
std::vector<T> cluster::gather_values(const T& mine) {
  wire::Marker marker;
  marker.set_value(packed(mine));
  std::vector<T> values;
  for (const wire::Marker& each : gather(std::move(marker))) {
    if (each.has_value()) values.push_back(unpacked<T>(each.value()));
  }
  return values;
}

}  // namespace throng::detail
