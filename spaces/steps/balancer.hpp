#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "throng/schedulers/stage.hpp"

namespace throng::detail {

/// Decides when work moves from slow spaces to fast ones. Every space feeds it the same times, and
/// so comes to the same decisions.
class balancer {
public:
  struct transfer {
    unsigned from;
    unsigned to;
    /// Of the work that `from` has.
    double share;
  };

  explicit balancer(unsigned spaces) : busy_(spaces), was_slow_(spaces) {}

  /// Takes how long each space was busy in a step. Returns the transfers once there is enough to
  /// judge by, and then starts afresh.
  std::optional<std::vector<transfer>> weigh(std::span<const std::chrono::nanoseconds> busy);

  /// The blocks that make up a transfer, by what their turns have cost.
  static std::vector<resident*> choose(std::span<resident* const> blocks, const transfer& wanted);

private:
  std::vector<std::chrono::nanoseconds> busy_;
  std::vector<bool> was_slow_;
  unsigned steps_ = 0;
};

}  // namespace throng::detail
