#pragma once

#include <algorithm>
#include <cstdint>

#include "test/reference/world_verbs.hpp"

// The handlers of a random program, which the engine and the interpreter both run.

namespace throng::test::reference {

/// Writes the occasion down, and has `perform(now, verb)` do most of the rule for it.
void follow_rule(auto now, point position, const auto& perform) {
  const auto& [cause, reach, mail, value, introduces] = now.why;
  const auto& sent = now.open.sent;
  const auto asked = std::ranges::find(sent, mail.in_reply_to);
  const auto answers = asked != sent.end() ? std::uint64_t(asked - sent.begin()) + 1 : 0;
  mind& me = now.me;
  now.book.write(me, {now.self.now(), cause, position, std::uint64_t(value), mail.sender, mail.time,
                      mail.needs_reply, answers});
  if (introduces) now.get_to_know(introduces);
  if (mail.sender) now.get_to_know(mail.sender);

  if (me.fuel == 0 || now.self.now() > now.code.horizon) return;
  // Places are many, and would spend all their fuel in the first steps.
  if (is_place(me.role) && !mail.id && now.random.chance(0.85)) return;
  --me.fuel;
  for (const verb action : now.code.rule(me.role, cause)) {
    if (now.random.chance(0.7)) perform(now, action);
  }
}

// Not inlined, or each of the engine's loops would get a copy.

template <class Self>
[[gnu::noinline]] void play_plain_actor(Self& self, mind& me, papers& open, const occasion& why) {
  const handling<Self> now{self, me, open, why};
  if (me.migrated) now.book.note_sending_block(me.name, self.send(address{}, pong{}).source);
  follow_rule(now, {}, [](auto& then, verb action) { do_as_plain_actor(then, action); });
}

template <class Place, class Self>
[[gnu::noinline]] void play_place(Self& self, mind& me, papers& open, const occasion& why) {
  follow_rule(handling<Self>{self, me, open, why}, self.position(),
              [](auto& now, verb action) { do_as_inhabitant<Place>(now, action); });
}

template <class Place, class Self>
[[gnu::noinline]] void play_agent(Self& self, mind& me, papers& open, const occasion& why) {
  const handling<Self> now{self, me, open, why};
  // No parent has announced the first bees.
  if (why.cause == trigger::initialize && self.now() == 0) {
    now.book.note_address(me.name, self.address());
    self.send(me.ledger, birth{self.address()});
  }
  follow_rule(now, self.position(),
              [](auto& then, verb action) { do_as_agent<Place>(then, action); });
}

/// The handler of an exchange.
void absorb(mind& me, const auto& shown) {
  std::uint64_t sum = 0;
  for (const std::uint64_t each : shown) sum += each;
  me.remember(sum, shown.size());
}

}  // namespace throng::test::reference
