#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <thread>

namespace throng::cli {

/// Acts on lost peers from a thread of its own, since the model's may be deep in a step.
class watchdog {
public:
  using loss_handler = std::function<void(unsigned peer, const std::string& cause)>;

  watchdog();

  /// For `job::on_loss`. It never waits, and may outlive the watchdog.
  loss_handler ear() const;
  /// Passes on each loss, earlier ones too, after a delay. Destruction drops those still delayed.
  void start(std::chrono::milliseconds delay, loss_handler act);

private:
  struct queue;
  std::shared_ptr<queue> losses_;
  std::jthread thread_;
};

}  // namespace throng::cli
