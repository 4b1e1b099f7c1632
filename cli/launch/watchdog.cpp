#include "throng/cli/launch/watchdog.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <queue>
#include <utility>

#include "throng/cli/system/timing.hpp"

namespace throng::cli {

struct watchdog::queue {
  using loss = std::pair<unsigned, std::string>;

  void push(loss next) {
    const std::scoped_lock guard(mutex);
    waiting.push(std::move(next));
    changed.notify_one();
  }

  std::optional<loss> pop(const std::stop_token& stop) {
    std::unique_lock lock(mutex);
    if (!changed.wait(lock, stop, [this] { return !waiting.empty(); })) return std::nullopt;
    loss next = std::move(waiting.front());
    waiting.pop();
    return next;
  }

  std::mutex mutex;
  std::condition_variable_any changed;
  std::queue<loss> waiting;
};

watchdog::watchdog() : losses_(std::make_shared<queue>()) {}

watchdog::loss_handler watchdog::ear() const {
  return [losses = losses_](unsigned peer, const std::string& why) { losses->push({peer, why}); };
}

void watchdog::start(std::chrono::milliseconds delay, loss_handler act) {
  thread_ = std::jthread([this, delay, act = std::move(act)](const std::stop_token& stop) {
    while (const auto loss = losses_->pop(stop)) {
      if (delay.count() == 0 || sleep_for(delay, stop)) act(loss->first, loss->second);
    }
  });
}

}  // namespace throng::cli
