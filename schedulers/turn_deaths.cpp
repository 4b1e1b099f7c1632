#include <utility>

#include "throng/actors/post.hpp"
#include "throng/schedulers/notices.hpp"
#include "throng/schedulers/turn.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

/// Services watch actors to forget them, which must not hide a failure.
bool can_take_failure(address watcher) { return !is_service_block(block_of(watcher)); }

}  // namespace

void turn::bury(seat_id seat) {
  const slot_id slot = slot_of(seat);
  const auto failure = std::exchange(failure_, std::nullopt);
  const auto bound = block_->bonds.release(slot);
  if (failure) {
    std::size_t heirs = 0;
    if (bound)
      bound->watchers.for_each([&](address one) { heirs += can_take_failure(one) ? 1 : 0; });
    const bool is_place = block_->land && !is_agent(seat);
    if (heirs == 0 || is_place) throw run_error(describe(seat, *failure));
    report_->alarms.push_back({actor_in(seat), heirs, describe(seat, *failure)});
    ++report_->change.failures;
  }
  if (log_.wants(activity::kill)) {
    log_.write(activity::kill, actor_in(seat), behavior_name(seat), failure ? "failed" : "");
  }

  if (bound) {
    bound->debts.for_each([&](const auto& owed) {
      if (const auto& [debt, needs_reply] = owed; needs_reply) refuse(seat, debt, true);
    });
    bound->waiting.for_each(
        [&](const letter& lost) { bounce(lost.run, lost.record.data(), seat); });
    waiting -= bound->waiting.size();
    bound->watched.for_each([&](address target) { post_watch(mail, seat, target, false); });
    bound->watchers.for_each([&](address watcher) {
      const down news{failure.has_value(), failure.value_or("")};
      if (failure && can_take_failure(watcher)) {
        post<notice_flag | alarm_flag>(*this, seat, watcher, {}, news);
      } else {
        post<notice_flag>(*this, seat, watcher, {}, news);
      }
    });
  }

  dying_ = false;
  successor_ = nullptr;
  forget_timeouts(slot);
  block_->actors.remove(slot);
  block_->births.vacate(seat);
  if (block_->land) {
    announce(seat, {});
    block_->land->vacate(*this, seat);
  } else if (!is_service_block(block)) {
    --report_->change.actors;
  }
}

void turn::watch(seat_id watcher, address target) {
  require_mailbox(watcher);
  if (block_->bonds.of(slot_of(watcher)).watched.insert(target)) {
    post_watch(mail, watcher, target, true);
  }
}

void turn::unwatch(seat_id watcher, address target) {
  require_mailbox(watcher);
  if (block_->bonds.of(slot_of(watcher)).watched.erase(target)) {
    post_watch(mail, watcher, target, false);
  }
}

void turn::change_watcher(seat_id target, address watcher, bool watches) {
  if (!block_->actors.find(target) && !block_->reserved.has(target)) {
    if (watches) post<notice_flag>(*this, target, watcher, {}, down{});
  } else if (watches) {
    block_->bonds.of(slot_of(target)).watchers.insert(watcher);
  } else {
    block_->bonds.of(slot_of(target)).watchers.erase(watcher);
  }
}

}  // namespace throng::detail
