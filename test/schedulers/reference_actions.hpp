#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "test/schedulers/reference_behaviors.hpp"
#include "throng/actors/context.hpp"

namespace throng::test::reference {

/// One handler of a random program. `Self` is the engine's context or the interpreter's.
template <class Self, class Content>
class handler {
public:
  handler(Self& self, player& actor, const message<Content>& mail)
      : self_(self), actor_(actor), me_(actor.me), mail_(mail), may_answer_(mail.id) {}

  void run(trigger cause) {
    record(cause);
    if (me_.migrated) self_.send(actor_.ledger, postcard{});
    actor_.bar = random_.below(value_limit);
    if (me_.fuel == 0 || self_.now() > horizon) return;
    --me_.fuel;
    for (const verb action : code_.rule(actor_.role, cause)) {
      if (random_.chance(0.7)) perform(action);
    }
  }

private:
  void record(trigger cause) {
    event seen{self_.now(), actor_.role, cause, mail_.sender, mail_.time, 0, mail_.needs_reply};
    if constexpr (requires { mail_->value; }) seen.value = mail_->value;
    if constexpr (std::is_same_v<Content, no_reply>) seen.value = mail_->receiver_died;
    if constexpr (std::is_same_v<Content, down>) seen.value = mail_->failed;
    const auto asked = std::ranges::find(me_.sent, mail_.in_reply_to);
    if (asked != me_.sent.end()) seen.answers = std::uint64_t(asked - me_.sent.begin()) + 1;
    me_.trace.push_back(seen);

    if constexpr (std::is_same_v<Content, ping>) me_.known.push_back(mail_->introduces);
    if (mail_.sender) me_.known.push_back(mail_.sender);
  }

  void perform(verb action) {
    const address other = random_.pick(me_.known);
    const steps delay{random_.between(1, 5)};
    switch (action) {
      case verb::send:
        return post([&](auto... what) { return self_.send(other, what...); });
      case verb::request:
        return post([&](auto... what) { return self_.request(other, what...); });
      case verb::reply:
        if (!std::exchange(may_answer_, false)) return;
        return post([&](auto... what) { return self_.reply(mail_, what...); });
      case verb::reply_request:
        if (!mail_.sender || !std::exchange(may_answer_, false)) return;
        return post([&](auto... what) { return self_.reply_request(mail_, what...); });
      case verb::defer:
        if (std::exchange(may_answer_, false)) me_.promises.push_back(self_.defer(mail_));
        return;
      case verb::redeem:
        return redeem();
      case verb::spawn:
        return spawn();
      case verb::become:
        return become();
      case verb::kill:
        self_.send(actor_.ledger, last_words{me_.trace});
        return self_.kill();
      case verb::fail:
        // Any sooner, the ledger's watch has not taken effect and the run would fail.
        if (self_.now() < me_.spawned + 2) return;
        self_.send(actor_.ledger, last_words{me_.trace});
        throw std::domain_error("as the program says");
      case verb::set_timeout:
        return self_.set_timeout(delay);
      case verb::cancel_timeout:
        return self_.cancel_timeout();
      case verb::set_idle_timeout:
        return self_.set_idle_timeout(delay);
      case verb::cancel_idle_timeout:
        return self_.cancel_idle_timeout();
      case verb::watch:
        return self_.watch(other);
      case verb::unwatch:
        return self_.unwatch(other);
      case verb::migrate:
        // After `become` it is too late to tell the next behavior.
        if (next_) return;
        me_.migrated = true;
        return self_.migrate(random_.below(5U));
      case verb::count:
        return;
    }
  }

  void post(const auto& send) {
    const auto with = [&](const auto& content) {
      return random_.chance(0.7) ? send(content) : send(content, steps{random_.between(1, 4)});
    };
    const int value = random_.below(value_limit);
    me_.sent.push_back(random_.chance(0.6) ? with(ping{value, random_.pick(me_.known)})
                                           : with(pong{value}));
  }

  void redeem() {
    // After `become` the next behavior has its copy of the promise, and would answer it again.
    if (me_.promises.empty() || next_) return;
    const auto chosen = me_.promises.begin() + random_.below(std::ssize(me_.promises));
    const promise debt = *chosen;
    me_.promises.erase(chosen);
    post([&](auto... what) { return self_.reply(debt, what...); });
  }

  void spawn() {
    const mind young{.name = random_.bits(),
                     .spawned = self_.now(),
                     .fuel = me_.fuel / 4,
                     .known = {self_.address(), random_.pick(me_.known)}};
    const player child{{}, young, any_kind(), actor_.ledger};
    const placement where = random_.chance(0.75) ? placement::near : placement::apart;
    const std::uint32_t space = random_.below(20U);
    const address newborn = as_behavior(child, [&]<class Behavior>(const Behavior& state) {
      if (space < 5) return self_.template spawn_on<Behavior>(space, state);
      return self_.template spawn_placed<Behavior>(where, state);
    });
    self_.send(actor_.ledger, birth{young.name, newborn});
    me_.known.push_back(newborn);
  }

  void become() {
    player next = actor_;
    next.role = any_kind();
    as_behavior(next, [&]<class Behavior>(const Behavior& state) {
      self_.template become<Behavior>(state);
    });
    next_ = next.role;
  }

  kind any_kind() { return kind(random_.below(count_of<kind>)); }

  Self& self_;
  player& actor_;
  mind& me_;
  const message<Content>& mail_;
  const program& code_ = self_.template shared<program>();
  basic_random<std::uint64_t> random_ = random_for(code_.seed, me_.name, me_.trace.size());
  bool may_answer_;
  std::optional<kind> next_;
};

template <class Content>
inline constexpr trigger trigger_of = std::is_same_v<Content, ping>   ? trigger::ping
                                      : std::is_same_v<Content, pong> ? trigger::pong
                                      : std::is_same_v<Content, down> ? trigger::down
                                                                      : trigger::no_reply;

template <class Content>
void play(auto& self, player& actor, const message<Content>& mail) {
  handler{self, actor, mail}.run(trigger_of<Content>);
}

/// A handler without mail gets a blank message.
void play(auto& self, player& actor, trigger cause) {
  handler{self, actor, message<pong>{}}.run(cause);
}

}  // namespace throng::test::reference
