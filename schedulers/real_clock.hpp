#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>

#include "throng/schedulers/clock.hpp"
#include "throng/schedulers/stage.hpp"
#include "throng/schedulers/turn_pool.hpp"

namespace throng::detail {

/// What carries out reports under the real clock, here and in other spaces. All but `throttle` are
/// called with the clock's lock held.
class courier {
public:
  /// A block has had its turn. It may be gone from the stage afterwards.
  virtual void conclude(resident& block, tick now) = 0;
  /// Waits until the links have room.
  virtual void throttle() = 0;
  /// Whether any space has been asked to stop.
  virtual bool must_stop(bool asked_here) = 0;
  /// Asked whenever this space has no turn to take: whether the same goes for all, for good.
  virtual bool is_over() = 0;

protected:
  ~courier() = default;
};

/// Wall-clock time with no barrier: a block is queued as soon as it has mail, and the calling
/// thread sleeps until the next timeout. Time stands still between runs.
class real_clock final : public clock {
public:
  real_clock(const rules& run, stage& blocks, workers& staff, courier& mail);

  void run(std::optional<std::uint64_t> last) override;
  void stop() override;
  std::uint64_t step() const override;

  /// Lets another thread change the stage, given the time. If `change` throws, the run fails.
  void intervene(const std::function<void(tick now)>& change);
  /// Between runs, so that all spaces go on from the same time.
  tick paused_at() const { return paused_at_; }
  void pause_at(tick now);

private:
  // All but `take_turns` are called with the mutex held.
  tick read() const;
  bool is_idle() const { return running_ == 0 && (closing_ || stage_.next_wake() == never); }
  bool queue_due(const resident* held = nullptr);
  void queue(resident& block);
  void take_turns(resident* block);
  resident* finish_turn(resident& block, tick began);

  const rules& rules_;
  stage& stage_;
  workers& staff_;
  courier& courier_;
  turn_pool turns_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  /// Set during a run.
  std::optional<wall_clock::time_point> origin_;
  /// Where the last run ended. Set-up has left its mail due at tick 1.
  tick paused_at_ = 1;
  tick end_ = 0;
  tick alarm_ = 0;
  std::uint64_t turns_taken_ = 0;
  std::size_t running_ = 0;
  /// Whether no more turns may begin.
  bool closing_ = true;
  bool stop_requested_ = false;
  std::exception_ptr error_;
};

}  // namespace throng::detail
