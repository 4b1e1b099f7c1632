#include "throng/schedulers/step_clock.hpp"

#include <algorithm>
#include <future>

#include "throng/actors/errors.hpp"

namespace throng::detail {
namespace {

/// The turns that active blocks are taking. It waits for them however its scope is left.
class active_turns {
public:
  active_turns() = default;
  active_turns(const active_turns&) = delete;
  active_turns& operator=(const active_turns&) = delete;
  ~active_turns() {
    for (const auto& turn : done_) turn.wait();
  }

  void start(resident& block, const moment& when, turn_pool& pool) {
    const auto done = std::make_shared<std::promise<void>>();
    done_.push_back(done->get_future());
    block.runner->post([&block, when, &pool, done] {
      pool.run(block, when);
      done->set_value();
    });
  }

private:
  std::vector<std::future<void>> done_;
};

}  // namespace

step_clock::step_clock(const rules& run, stage& blocks, crew& threads)
    : rules_(run), stage_(blocks), crew_(threads), turns_(threads.size()), active_turns_(run) {}

bool step_clock::run_setup_round(const moment& when, turn_report& first) {
  due_.clear();
  while (stage_.next_wake() == 0) due_.push_back(&stage_.take_next());
  take_turns(when);
  const tick soonest = when.settling ? 0 : 1;
  stage_.exchange(first, soonest);
  exchange(soonest);
  return stage_.next_wake() == 0;
}

void step_clock::run(std::optional<std::uint64_t> last) {
  const tick end = std::min(last.value_or(end_of_time), end_of_time);
  while (!stop_requested_.load(std::memory_order_relaxed)) {
    const tick now = stage_.next_wake();
    if (now > end) {
      if (!last && now != never) throw run_error("something is due after step 2^62, the last");
      if (last) step_ = end;
      return;
    }
    due_.clear();
    while (stage_.next_wake() == now) due_.push_back(&stage_.take_next());
    take_turns({.now = now});
    exchange(now + 1);
    step_.store(now, std::memory_order_relaxed);
  }
  stop_requested_ = false;
}

void step_clock::take_turns(const moment& when) {
  active_turns actives;
  passive_.clear();
  for (resident* block : due_) {
    if (block->state.identity.active) {
      actives.start(*block, when, active_turns_);
    } else {
      passive_.push_back(block);
    }
  }
  crew_.for_each(passive_.size(), [this, &when](std::size_t index, unsigned member) {
    if (!turns_[member]) turns_[member] = std::make_unique<turn>(rules_);
    turns_[member]->take(passive_[index]->state, when, passive_[index]->report);
  });
}

void step_clock::exchange(tick soonest) {
  for (resident* block : due_) stage_.wake_by(*block, block->state.next_turn(soonest));
  for (resident* block : due_) stage_.exchange(block->report, soonest);
  for (resident* block : due_) stage_.tidy(*block);
}

}  // namespace throng::detail
