#include "throng/schedulers/step_clock.hpp"

#include <algorithm>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {

step_clock::step_clock(const rules& run, stage& blocks, shift& threads, barrier& between,
                       script& model)
    : rules_(run), stage_(blocks), shift_(threads), barrier_(between), script_(model) {}

bool step_clock::run_setup_round(const moment& when) {
  return take_turns(when, when.settling ? 0 : 1).next == 0;
}

void step_clock::run(std::optional<std::uint64_t> last) {
  const tick end = std::min(last.value_or(end_of_time), end_of_time);
  was_stopped_ = false;
  barrier::outlook ahead = barrier_.open(wants_to_stop());
  for (next_due_ = ahead.next; !ahead.stop; next_due_ = ahead.next) {
    const tick now = next_step();
    if (now > end) {
      if (!last && now != never) throw run_error("something is due after step 2^62, the last");
      if (now == never && end > step_) script_.require_empty_queues();
      if (last) step_ = end;
      return;
    }
    if (ahead.next == now) ahead = take_turns({.now = now}, now + 1);
    ahead = script_.finish_step(now, ahead, wants_to_stop());
    step_.store(now, std::memory_order_relaxed);
  }
  was_stopped_ = true;
  stop_requested_ = false;
}

void step_clock::take_due(tick now) {
  due_.clear();
  while (stage_.next_wake() == now) due_.push_back(&stage_.take_next());
}

barrier::outlook step_clock::take_turns(const moment& when, tick soonest) {
  if (rules_.has_homes) route_mail(when.now);
  if (doorkeeper* door = stage_.door()) door->let_actors_in(when.now);
  take_due(when.now);
  shift_.work(due_, [&](resident& block, turn& scratch) {
    scratch.take(block.state, when, block.report);
    barrier_.dispatch(block);
  });
  return barrier_.pass(barrier::passage::turns, due_, soonest, wants_to_stop());
}

void step_clock::route_mail(tick now) {
  take_due(now);
  std::erase_if(due_, [&](resident* block) {
    if (!block->state.is_ghost()) stage_.wake_at(*block, now);
    return !block->state.is_ghost();
  });
  shift_.work(due_, [&](resident& home, turn& /*scratch*/) {
    home.report.source = home.id();
    try {
      home.state.abroad.route(home.state.mail, now, home.report.parcels, rules_.overflow);
    } catch (...) {
      home.report.error = std::current_exception();
    }
    barrier_.dispatch(home);
  });
  barrier_.pass(barrier::passage::routing, due_, now, false);
}

}  // namespace throng::detail
