#pragma once

#include <stdexcept>
#include <utility>

#include "test/reference/occasion.hpp"

// What a random program does through the calls of docs/actors.md and docs/spaces.md.

namespace throng::test::reference {

void post_any(auto& now, const auto& send) {
  const auto with = [&](const auto& content) {
    return now.random.chance(0.7) ? send(content) : send(content, steps{now.random.between(1, 4)});
  };
  const int value = now.random.below(value_limit);
  const address other = now.random.pick(now.me.known);
  now.open.sent.push_back(now.random.chance(0.6) ? with(ping{value, other}) : with(pong{value}));
}

void answer(auto& now, verb action) {
  if (action == verb::reply_request && !now.why.mail.sender) return;
  if (!std::exchange(now.may_answer, false)) return;
  message<pong> mail;
  static_cast<header&>(mail) = now.why.mail;
  if (action == verb::defer) return now.open.promises.push_back(now.self.defer(mail));
  post_any(now, [&](auto... what) {
    return action == verb::reply ? now.self.reply(mail, what...)
                                 : now.self.reply_request(mail, what...);
  });
}

void redeem(auto& now) {
  std::vector<promise>& promises = now.open.promises;
  // After `become` the next behavior has its copy of the promise, and would answer it again.
  if (promises.empty() || now.has_become) return;
  const auto chosen = promises.begin() + now.random.below(std::ssize(promises));
  const promise debt = *chosen;
  promises.erase(chosen);
  post_any(now, [&](auto... what) { return now.self.reply(debt, what...); });
}

/// Only plain actors can choose where.
template <bool Chooses>
void spawn_player(auto& now) {
  const player young{{}, now.child(kind(now.random.below(plain_kinds))), {}};
  now.announce(young.me, as_behavior(young, [&]<class Behavior>(const Behavior& state) {
                 if constexpr (Chooses) {
                   const std::uint32_t choice = now.random.below(20U);
                   if (choice < 5) return now.self.template spawn_on<Behavior>(choice, state);
                   if (choice < 9) {
                     return now.self.template spawn_placed<Behavior>(placement::apart, state);
                   }
                 }
                 return now.self.template spawn<Behavior>(state);
               }));
}

void become_another(auto& now) {
  player next{{}, now.me, now.open};
  next.me.role = kind(now.random.below(plain_kinds));
  as_behavior(next, [&]<class Behavior>(const Behavior& state) {
    now.self.template become<Behavior>(state);
  });
  now.has_become = true;
}

/// The verbs that places and agents have too.
void do_as_any_actor(auto& now, verb action) {
  auto& self = now.self;
  const address other = now.random.pick(now.me.known);
  const steps delay{now.random.between(1, 5)};
  switch (action) {
    case verb::send:
      return post_any(now, [&](auto... what) { return self.send(other, what...); });
    case verb::request:
      return post_any(now, [&](auto... what) { return self.request(other, what...); });
    case verb::redeem:
      return redeem(now);
    case verb::set_timeout:
      return self.set_timeout(delay);
    case verb::cancel_timeout:
      return self.cancel_timeout();
    case verb::set_idle_timeout:
      return self.set_idle_timeout(delay);
    case verb::cancel_idle_timeout:
      return self.cancel_idle_timeout();
    case verb::watch:
      return self.watch(other);
    case verb::unwatch:
      return self.unwatch(other);
    case verb::fail:
      // Any sooner, the ledger's watch has not taken effect and the run would fail.
      if (self.now() < now.me.spawned + 2) return;
      throw std::domain_error("as the program says");
    default:
      return answer(now, action);
  }
}

void do_as_plain_actor(auto& now, verb action) {
  switch (action) {
    case verb::spawn:
      return spawn_player<true>(now);
    case verb::kill:
      return now.self.kill();
    case verb::become:
      return become_another(now);
    case verb::migrate:
      // After `become` it is too late to tell the next behavior.
      if (now.has_become) return;
      now.me.migrated = true;
      return now.self.migrate(now.random.below(5U));
    default:
      return do_as_any_actor(now, action);
  }
}

}  // namespace throng::test::reference
