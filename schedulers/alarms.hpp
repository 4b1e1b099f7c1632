#pragma once

#include <map>
#include <utility>

#include "throng/schedulers/turn_report.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {

/// The failures that no watcher has taken yet.
class open_alarms {
public:
  const std::map<address, alarm>& all() const { return by_actor_; }

  void raise(alarm raised) {
    const address actor = raised.actor;
    by_actor_.emplace(actor, std::move(raised));
  }

  /// Throws `run_error` when the last watcher lets a failure pass.
  void hear(const verdict& answer) {
    const auto open = by_actor_.find(answer.actor);
    if (open == by_actor_.end()) return;
    if (answer.taken) {
      by_actor_.erase(open);
    } else if (--open->second.watchers == 0) {
      throw run_error(open->second.text + " (no watcher had a case for it)");
    }
  }

private:
  std::map<address, alarm> by_actor_;
};

}  // namespace throng::detail
