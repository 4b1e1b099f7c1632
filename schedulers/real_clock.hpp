#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>

#include "throng/schedulers/clock.hpp"
#include "throng/schedulers/stage.hpp"
#include "throng/schedulers/turn_pool.hpp"

namespace throng::detail {

/// Wall-clock time with no barrier: a block is queued as soon as it has mail, and the calling
/// thread sleeps until the next timeout. Time stands still between runs.
class real_clock final : public clock {
public:
  real_clock(const rules& run, stage& blocks, workers& staff);

  void run(std::optional<std::uint64_t> last) override;
  void stop() override;
  std::uint64_t step() const override;

private:
  // All but `take_turns` are called with the mutex held.
  tick read() const;
  bool queue_due(const resident* held = nullptr);
  void queue(resident& block);
  void take_turns(resident& block);
  bool finish_turn(resident& block);

  const rules& rules_;
  stage& stage_;
  workers& staff_;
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
  bool closing_ = false;
  bool stop_requested_ = false;
  std::exception_ptr error_;
};

}  // namespace throng::detail
