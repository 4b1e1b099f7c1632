#pragma once

#include <algorithm>
#include <chrono>

namespace throng::view {

/// Keeps the share of a run's time that its clients take small, by spacing out halts and stock in
/// proportion to what the last has cost.
class allowance {
public:
  using clock = std::chrono::steady_clock;

  /// After this a client is told that the run is busy.
  static constexpr std::chrono::seconds longest_wait{30};

  void arrive() { arrived_at_ = clock::now(); }
  /// That much of this halt was not spent on clients.
  void excuse(clock::duration time) { arrived_at_ += time; }
  void depart(bool is_paused) {
    const clock::time_point now = clock::now();
    const clock::duration earned =
        is_paused ? clock::duration{} : time_for_each_halt * (now - arrived_at_);
    next_stop_at_ = now + std::min<clock::duration>(earned, longest_wait / 2);
  }

  void begin_stock() { stock_begun_at_ = clock::now(); }
  void end_stock() {
    const clock::duration cost = clock::now() - stock_begun_at_;
    next_stock_at_ = clock::now() + time_for_each_stock * cost;
    excuse(cost);
  }

  clock::time_point next_stop_at() const { return next_stop_at_; }
  bool allows_stop() const { return clock::now() >= next_stop_at_; }
  bool allows_stock() const { return clock::now() >= next_stock_at_; }

private:
  /// At full speed, the run goes so many times as long as it has halted, or as stock has taken.
  static constexpr int time_for_each_halt = 11;
  static constexpr int time_for_each_stock = 50;

  clock::time_point arrived_at_, stock_begun_at_, next_stop_at_, next_stock_at_;
};

}  // namespace throng::view
