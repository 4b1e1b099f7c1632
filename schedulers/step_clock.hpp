#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "throng/schedulers/clock.hpp"
#include "throng/schedulers/crew.hpp"
#include "throng/schedulers/stage.hpp"
#include "throng/schedulers/turn_pool.hpp"

namespace throng::detail {

/// Simulated time. In each step the blocks that have work take a turn side by side, and then their
/// reports are exchanged in block order, which is why threads leave no mark on the result. Steps in
/// which nothing is due are skipped.
class step_clock final : public clock {
public:
  step_clock(const rules& run, stage& blocks, crew& threads);

  /// One round of step 0: newborns start and undelayed mail arrives. `first` is a report that is
  /// exchanged ahead of the round's own. Returns whether more of either is left.
  bool run_setup_round(const moment& when, turn_report& first);

  void run(std::optional<std::uint64_t> last) override;
  void stop() override { stop_requested_ = true; }
  std::uint64_t step() const override { return step_; }

private:
  void take_turns(const moment& when);
  void exchange(tick soonest);

  const rules& rules_;
  stage& stage_;
  crew& crew_;
  /// By member of the crew, so that each thread's stays in its cache.
  std::vector<std::unique_ptr<turn>> turns_;
  turn_pool active_turns_;
  std::vector<resident*> due_;
  std::vector<resident*> passive_;
  std::atomic<std::uint64_t> step_ = 0;
  std::atomic<bool> stop_requested_ = false;
};

}  // namespace throng::detail
