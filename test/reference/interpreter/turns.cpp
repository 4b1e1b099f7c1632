#include "test/reference/interpreter/turns.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "test/reference/handler.hpp"
#include "test/reference/interpreter/world_context.hpp"

namespace throng::test::reference {
namespace {

bool is_picky(kind role) { return role == kind::picky || role == kind::bee; }
bool has_period(kind role) {
  return role == kind::ticking || role == kind::plot || role == kind::bee;
}

/// The cases of all types, said again without patterns.
bool matches(const mind& me, const letter& mail) {
  if (me.role == kind::meadow) return false;
  if (const auto* note = std::get_if<ping>(&mail.content)) {
    return me.role == kind::plain || note->value > (is_picky(me.role) ? me.bar() : 30);
  }
  if (std::holds_alternative<pong>(mail.content)) return me.role != kind::plain;
  if (std::holds_alternative<down>(mail.content))
    return me.role == kind::plain || is_picky(me.role);
  return !is_picky(me.role);
}

occasion upon_letter(const letter& mail) {
  return std::visit([&](const auto& content) { return upon(mail, content); }, mail.content);
}

void refuse(universe& all, const header& request, bool died) {
  all.post({{}, request.receiver, request.sender, 0, false, request.id}, no_reply{died});
}

void drop(universe& all, const letter& mail) {
  ++all.result.totals.dead_letters;
  if (mail.needs_reply) refuse(all, mail, true);
}

void send_down(universe& all, address dead, address watcher, bool failed) {
  all.post({{}, dead, watcher, 0, false, {}}, down{failed, {}});
}

void bury(universe& all, actor& one, bool failed) {
  one.is_killed = one.is_buried = true;
  all.is_stirred |= is_agent(one.me.role);
  all.result.totals.failures += failed;
  std::ranges::sort(one.debts);
  for (const promise& debt : one.debts)
    refuse(all, {debt.request, debt.asker, one.at, 0, true, {}}, true);
  for (const letter& mail : std::exchange(one.waiting, {})) drop(all, mail);
  for (const address watcher : one.watchers) send_down(all, one.at, watcher, failed);
  // Its own watches end as by `unwatch`, which spares later deaths a dead letter.
  for (const address target : one.watched) actor_context{all, one}.note_watch(target, false);
}

// Any type of place serves to name the types of agents.
void play(world_context& self, const occasion& why) {
  mind& me = self.one.me;
  papers& open = self.one.open;
  if (is_place(me.role)) return play_place<plot>(self, me, open, why);
  if (is_agent(me.role)) return play_agent<plot>(self, me, open, why);
  play_plain_actor<actor_context>(self, me, open, why);
}

/// Runs a handler and the changes that it asks for. True if waiting mail is to be offered again.
bool handle(universe& all, actor& one, const occasion& why, int times = 1) {
  if (why.mail.receiver && one.timers.silence) one.timers.idle_due = all.now + *one.timers.silence;
  world_context self{{all, one}};
  bool failed = false;
  try {
    for (; times != 0 && !one.is_killed; --times) play(self, why);
  } catch (const std::domain_error&) {
    failed = one.is_killed = true;
  }

  if (all.code.world && all.code.world->is_sequential) land(all, std::exchange(all.wishes, {}));
  if (why.mail.needs_reply && !self.answered) refuse(all, why.mail, one.is_killed);
  if (one.is_killed) {
    bury(all, one, failed);
  } else if (self.next) {
    one.me = self.next->me;
    one.open = self.next->open;
    one.began = all.now;
    handle(all, one, {trigger::initialize});
  }
  return self.next || is_picky(one.me.role);
}

void offer_waiting(universe& all, actor& one) {
  for (auto next = one.waiting.begin(); next != one.waiting.end();) {
    if (!matches(one.me, *next)) {
      ++next;
      continue;
    }
    const occasion why = upon_letter(*next);
    next = one.waiting.erase(next);
    if (handle(all, one, why) || one.is_buried) next = one.waiting.begin();
  }
}

void apply(universe& all, const watch_call& call) {
  if (actor* target = all.living(call.target); target == nullptr) {
    if (call.starts) send_down(all, call.target, call.watcher, false);
  } else if (call.starts) {
    target->watchers.insert(call.watcher);
  } else {
    target->watchers.erase(call.watcher);
  }
}

void deliver(universe& all, const letter& mail) {
  actor* one = all.living(mail.receiver);
  if (one == nullptr) return drop(all, mail);
  if (std::holds_alternative<down>(mail.content) && one->watched.erase(mail.sender) == 0) return;
  ++all.result.totals.messages;
  if (!matches(one->me, mail)) return one->waiting.push_back(mail);
  react(all, *one, upon_letter(mail));
}

}  // namespace

void react(universe& all, actor& one, const occasion& why, int times) {
  if (one.is_killed) return;
  if (handle(all, one, why, times)) offer_waiting(all, one);
  for (actor* victim : std::exchange(all.slain, {})) bury(all, *victim, false);
}

void take_turn(universe& all, const turn& block) {
  const auto where = [&](trigger cause, const auto& is_due) {
    for (actor* one : all.in_turn(block.actors)) {
      if (is_due(*one)) react(all, *one, {cause});
    }
  };
  const auto fires = [&](std::optional<std::uint64_t>& due) {
    return due == all.now && std::exchange(due, std::nullopt);
  };

  for (const watch_call& call : block.watch_calls) apply(all, call);
  where(trigger::initialize,
        [&](actor& one) { return one.began == all.now && one.me.role <= kind::picky; });
  for (const letter& mail : block.mail) deliver(all, mail);
  where(trigger::timeout, [&](actor& one) {
    return has_period(one.me.role) && all.now % beat.count == 0 && one.began < all.now &&
           one.timers.period_runs && !one.timers.due;
  });
  where(trigger::timeout, [&](actor& one) { return fires(one.timers.due); });
  where(trigger::idle, [&](actor& one) { return fires(one.timers.idle_due); });
}

}  // namespace throng::test::reference
