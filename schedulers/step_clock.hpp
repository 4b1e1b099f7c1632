#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "throng/schedulers/clock.hpp"
#include "throng/schedulers/crew.hpp"
#include "throng/schedulers/stage.hpp"
#include "throng/schedulers/turn_pool.hpp"

namespace throng::detail {

/// What lies between the turns of one step and those of the next, in all spaces at once.
class barrier {
public:
  /// What the spaces have agreed on.
  struct outlook {
    tick next;
    bool stop;
  };

  /// Comes before the first step of a run. Here and below, `stop` is this space's wish.
  virtual outlook open(bool stop) = 0;
  /// Called on a turn's thread as soon as it ends, so that mail travels while others compute.
  virtual void dispatch(resident& block) noexcept = 0;
  /// Carries out the reports of a step, with undelayed mail due at `soonest`.
  virtual outlook pass(std::span<resident* const> due, tick soonest, bool stop) = 0;

protected:
  ~barrier() = default;
};

/// Simulated time. In each step the blocks that have work take a turn side by side, and then their
/// reports are carried out in block order, which is why threads and spaces leave no mark on the
/// result. Steps in which nothing is due are skipped.
class step_clock final : public clock {
public:
  step_clock(const rules& run, stage& blocks, crew& threads, barrier& between);

  /// One round of step 0: newborns start and undelayed mail arrives. Returns whether more of either
  /// is left.
  bool run_setup_round(const moment& when);

  void run(std::optional<std::uint64_t> last) override;
  void stop() override { stop_requested_ = true; }
  std::uint64_t step() const override { return step_; }

private:
  void take_turns(const moment& when);
  void take_turn(resident& block, const auto& take);

  const rules& rules_;
  stage& stage_;
  crew& crew_;
  barrier& barrier_;
  /// By member of the crew, so that each thread's stays in its cache.
  std::vector<std::unique_ptr<turn>> turns_;
  turn_pool active_turns_;
  std::vector<resident*> due_;
  std::vector<resident*> passive_;
  bool runs_backwards_ = false;
  std::atomic<std::uint64_t> step_ = 0;
  std::atomic<bool> stop_requested_ = false;
};

}  // namespace throng::detail
