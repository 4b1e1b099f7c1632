#pragma once

#include <functional>
#include <vector>

#include "throng/schedulers/shift.hpp"
#include "throng/schedulers/step_clock.hpp"
#include "throng/spaces/steps/carrier.hpp"

namespace throng::detail {

/// The collective calls of a step, which follow its mail and timeouts. Every space makes the same
/// calls on its own tiles. They meet only to trade cargo, and once more when the step closes.
class phases {
public:
  using task = function_ref<void(ground&, host&, std::span<const cargo>)>;

  /// Books an errand for a parked tile, or returns false if that must wake.
  using debtor = bool (*)(resident&, errand, const moment&);

  /// A world's part at the end of a step.
  struct world_hooks {
    /// Handlers of mail or timeouts may have run.
    std::function<void()> after_turns;
    std::function<void()> land_changes;
  };

  phases(const rules& run, stage& blocks, shift& threads, barrier& between, cluster& spaces);

  void add(world_hooks world) { worlds_.push_back(std::move(world)); }
  /// Comes after the turns of step `now`, or of a round of set-up.
  void open(tick now);
  tick now() const { return now_; }
  /// The turns of step 0 are over, so that mail need not wait for them.
  void end_setup() { is_setup_ = false; }

  /// Random bits that are the same in every space, and no phase's.
  std::uint64_t take_key() {
    return combine(combine(combine(0, rules_.options.seed), now_), phase_++);
  }
  /// Runs a phase on this space's part of `tiles`, each with the cargo that it was last sent.
  void run(block_range tiles, task work, access use);
  /// The same, but a parked tile sleeps on if it can `owe` the phase.
  void run_errand(block_range tiles, errand work, debtor owe);
  /// Like those two, for just the tiles that have cargo or some of `news`. The cargo may be
  /// stowed, and the errand is not worth a second thread.
  void run_on_few(block_range tiles, unsigned news, task work);
  void run_brief_errand(block_range tiles, unsigned news, errand work, debtor owe);
  /// Trades the cargo that `senders` have written since the last call.
  void deliver(block_range senders, bool is_mail = false) { carrier_.deliver(senders, is_mail); }
  /// Posts the mail that tiles have sent so far.
  barrier::outlook post_mail(bool stop = false);
  /// Lands what the worlds have pending. Returns whether any phase has run since `post_mail`.
  bool land_changes();

private:
  void choose(block_range tiles, unsigned news);
  moment begin_phase();
  void visit(std::span<resident* const> tiles, const moment& when, task work, access use,
             pager::shortcut instead);
  void end_phase(std::span<resident* const> tiles);

  const rules& rules_;
  stage& stage_;
  shift& shift_;
  barrier& barrier_;
  cluster& spaces_;
  carrier carrier_;
  std::vector<world_hooks> worlds_;
  tick now_ = 0;
  std::uint64_t phase_;
  bool is_setup_ = true;
  bool has_reports_ = false;
  std::vector<resident*> reporting_;
  std::vector<resident*> chosen_;
};

}  // namespace throng::detail
