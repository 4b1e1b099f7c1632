#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace throng::detail::links {

/// Hands frames from any thread to the loop, and knows how much each link has yet to send. A link
/// sends only what TCP's window allows, so a slow peer or network shows here.
class send_queue {
public:
  /// Keeps a link busy while its sender makes the next frames.
  static constexpr std::size_t window_bytes = 4 << 20;

  using frames_by_peer = std::map<unsigned, std::vector<std::string>>;

  /// Returns true if the loop must be asked to `take`.
  bool push(unsigned peer, std::string frame);
  /// Waits while more than the window is queued or unsent for any peer.
  void wait_for_room();

  /// The frames count as unsent until the next `report` on their peer.
  frames_by_peer take();
  void report(unsigned peer, std::size_t unsent);

private:
  struct backlog {
    std::size_t queued = 0;
    std::size_t unsent = 0;

    bool fits() const { return queued + unsent <= window_bytes; }
  };

  std::mutex mutex_;
  std::condition_variable room_;
  frames_by_peer frames_;
  std::map<unsigned, backlog> backlogs_;
};

}  // namespace throng::detail::links
