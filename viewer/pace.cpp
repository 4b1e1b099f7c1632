#include "throng/viewer/pace.hpp"

#include <algorithm>
#include <cmath>

namespace throng::view {

void pace::step(std::uint64_t count) {
  is_paused_ = true;
  steps_asked_ = count == 0 ? 0 : steps_asked_ + count;
  if (count == 0) pause_at_ = 0;
}

void pace::limit_speed(std::optional<double> steps_per_second) {
  speed_ = steps_per_second;
  next_leg_at_ = {};
}

void pace::start_over() {
  pause_at_ = steps_asked_ = 0;
  next_leg_at_ = {};
}

bool pace::wants_to_go(std::uint64_t from) const {
  return !is_paused_ || steps_asked_ != 0 || from < pause_at_;
}

std::optional<std::uint64_t> pace::begin_leg(std::uint64_t from) {
  pause_at_ = is_paused_ ? std::max(pause_at_, from) + steps_asked_ : 0;
  steps_asked_ = 0;
  if (is_paused_) return pause_at_ - from;
  if (!speed_) return std::nullopt;

  constexpr double most_halts_a_second = 100;
  const double steps = std::ceil(*speed_ / most_halts_a_second);
  const auto length =
      std::chrono::duration_cast<clock::duration>(std::chrono::duration<double>{steps / *speed_});
  next_leg_at_ = std::max(next_leg_at_ + length, clock::now() + length / 2);
  return static_cast<std::uint64_t>(steps);
}

}  // namespace throng::view
