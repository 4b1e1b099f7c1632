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

  void start(worker& runner, auto turn) {
    const auto done = std::make_shared<std::promise<void>>();
    done_.push_back(done->get_future());
    runner.post([turn, done] {
      turn();
      done->set_value();
    });
  }

private:
  std::vector<std::future<void>> done_;
};

}  // namespace

step_clock::step_clock(const rules& run, stage& blocks, crew& threads, barrier& between)
    : rules_(run),
      stage_(blocks),
      crew_(threads),
      barrier_(between),
      turns_(threads.size()),
      active_turns_(run) {}

bool step_clock::run_setup_round(const moment& when) {
  take_turns(when);
  return barrier_.pass(due_, when.settling ? 0 : 1, false).next == 0;
}

void step_clock::run(std::optional<std::uint64_t> last) {
  const tick end = std::min(last.value_or(end_of_time), end_of_time);
  const auto wants_to_stop = [this] { return stop_requested_.load(std::memory_order_relaxed); };
  for (auto ahead = barrier_.open(wants_to_stop()); !ahead.stop;) {
    const tick now = ahead.next;
    if (now > end) {
      if (!last && now != never) throw run_error("something is due after step 2^62, the last");
      if (last) step_ = end;
      return;
    }
    take_turns({.now = now});
    ahead = barrier_.pass(due_, now + 1, wants_to_stop());
    step_.store(now, std::memory_order_relaxed);
  }
  stop_requested_ = false;
}

void step_clock::take_turn(resident& block, const auto& take) {
  if (rules_.space_count() == 1) {
    take();
  } else {
    const auto start = wall_clock::now();
    take();
    block.cost += wall_clock::now() - start;
  }
  barrier_.dispatch(block);
}

void step_clock::take_turns(const moment& when) {
  due_.clear();
  while (stage_.next_wake() == when.now) due_.push_back(&stage_.take_next());

  active_turns actives;
  passive_.clear();
  for (resident* block : due_) {
    if (block->state.identity.active) {
      actives.start(*block->runner, [this, block, when] {
        take_turn(*block, [&] { active_turns_.run(*block, when); });
      });
    } else {
      passive_.push_back(block);
    }
  }
  // The blocks that ran last are still in the cache, and the order leaves no mark.
  runs_backwards_ = !runs_backwards_;
  if (runs_backwards_) std::ranges::reverse(passive_);
  crew_.for_each(passive_.size(), [this, &when](std::size_t index, unsigned member) {
    if (!turns_[member]) turns_[member] = std::make_unique<turn>(rules_);
    resident& block = *passive_[index];
    take_turn(block, [&] { turns_[member]->take(block.state, when, block.report); });
  });
}

}  // namespace throng::detail
