#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "throng/cli/launch/invitation.hpp"
#include "throng/cli/launch/launched_process.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/system/signals.hpp"

namespace throng::cli {

/// The processes of a launched job. None outlives it.
class fleet {
public:
  /// The time that a dismissed space has to tidy up, before it is killed.
  static constexpr std::chrono::seconds grace{2};

  /// Each will run this program again with the same words. Starts none yet.
  fleet(const invocation& call, const deployment& where, std::vector<std::string> hosts);

  /// Starts as many more as may start now.
  void start_more();
  /// Those started so far, by rank.
  std::deque<launched_process>& spaces() { return spaces_; }
  seat seat_of(unsigned rank) const;

  /// Waits a moment for any of them to speak or exit, and returns their notices.
  std::vector<notice> listen();
  /// Has them all exit, and returns when they have. `heed` gets their last notices.
  void dismiss(const std::function<void(const notice&)>& heed);

private:
  /// The spaces that are still starting there.
  unsigned logins_to(const std::string& host) const;

  deployment where_;
  /// By rank; empty for this machine.
  std::vector<std::string> hosts_;
  std::vector<std::string> command_;
  /// Were it inherited as ignored, exit statuses would be lost.
  scoped_handler keep_statuses_{SIGCHLD, SIG_DFL};
  std::deque<launched_process> spaces_;
};

}  // namespace throng::cli
