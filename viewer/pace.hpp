#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace throng::view {

/// How far and how fast clients have asked the run to go.
class pace {
public:
  using clock = std::chrono::steady_clock;

  explicit pace(bool is_paused) : is_paused_(is_paused) {}

  void resume() { is_paused_ = false; }
  /// Pauses after so many more steps than are owed already, or, given 0, at once.
  void step(std::uint64_t count);
  void limit_speed(std::optional<double> steps_per_second);
  /// The next run owes none of the steps that were asked of this one.
  void start_over();

  bool is_paused() const { return is_paused_; }
  std::optional<double> speed() const { return speed_; }
  bool is_full_speed() const { return !is_paused_ && !speed_; }
  bool wants_to_go(std::uint64_t from) const;
  /// Under a limit on speed, that may be in the future.
  clock::time_point next_leg_at() const { return is_paused_ ? clock::time_point{} : next_leg_at_; }

  /// Returns its steps; unset, it goes until it is stopped.
  std::optional<std::uint64_t> begin_leg(std::uint64_t from);

private:
  bool is_paused_;
  std::uint64_t steps_asked_ = 0;
  std::uint64_t pause_at_ = 0;
  std::optional<double> speed_;
  clock::time_point next_leg_at_;
};

}  // namespace throng::view
