#pragma once

#include <cstdint>
#include <tuple>
#include <type_traits>

#include "test/reference/mind.hpp"
#include "throng/throng.hpp"

// The mail and the types of every random program. Each type leaves some mail waiting.

namespace throng::test::reference {

struct ping {
  int value = 0;
  address introduces = {};
  THRONG_STATE(ping, value, introduces)
};

struct pong {
  int value = 0;
  THRONG_STATE(pong, value)
};

inline constexpr int value_limit = 100;

/// Asks the ledger to watch a newborn.
struct birth {
  address newborn;
  THRONG_STATE(birth, newborn)
};

template <class Actor, class Content>
constexpr auto takes(auto... constraints) {
  return on<Content>(constraints...).template then<&Actor::template take<Content>>();
}

template <class Actor>
constexpr auto ticking_cases() {
  return std::tuple{takes<Actor, ping>(where(&ping::value, is_higher(30))), takes<Actor, pong>(),
                    takes<Actor, no_reply>()};
}

template <class Actor>
constexpr auto picky_cases() {
  return std::tuple{takes<Actor, ping>(where(&ping::value, is_higher(own(&Actor::bar)))),
                    takes<Actor, pong>(), takes<Actor, down>()};
}

inline constexpr steps beat{3};

struct player : behavior {
  mind me;
  papers open;
  THRONG_STATE(player, me, open)

  int bar() const { return me.bar(); }
  void initialize(context& self);
  void timeout(context& self);
  void idle(context& self);
  template <class Content>
  void take(context& self, const message<Content>& mail);
};

struct plain : player {
  THRONG_EXTENDS(plain, player)

  static constexpr auto cases() {
    return std::tuple{takes<player, ping>(), takes<player, no_reply>(), takes<player, down>()};
  }
};

struct ticking : player {
  THRONG_EXTENDS(ticking, player)

  static constexpr steps period = beat;
  static constexpr auto cases() { return ticking_cases<player>(); }
};

struct picky : player {
  THRONG_EXTENDS(picky, player)

  static constexpr auto cases() { return picky_cases<player>(); }
};

/// Calls `use` with `state` as the behavior that its role names.
auto as_behavior(const player& state, const auto& use) {
  if (state.me.role == kind::plain) return use(plain{state});
  if (state.me.role == kind::ticking) return use(ticking{state});
  return use(picky{state});
}

struct meadow : place {
  mind me;
  THRONG_STATE(meadow, me)

  std::uint64_t memory() const { return me.memory; }
  void refused(refusal why) { me.hear(why); }
};

struct plot : place {
  mind me;
  papers open;
  THRONG_STATE(plot, me, open)

  int max_agents() const { return me.room; }
  std::uint64_t memory() const { return me.memory; }
  void refused(refusal why) { me.hear(why); }
  void timeout(place_context<plot>& self);
  void idle(place_context<plot>& self);
  template <class Content>
  void take(place_context<plot>& self, const message<Content>& mail);

  static constexpr steps period = beat;
  static constexpr auto cases() { return ticking_cases<plot>(); }
};

template <class Place>
struct mite : agent<Place> {
  mind me;
  THRONG_STATE(mite, me)

  static constexpr kind role = kind::mite;
  bool is_odd() const { return me.memory % 2 == 1; }
  void refused(refusal why) { me.hear(why); }
};

template <class Place>
struct bee : agent<Place> {
  mind me;
  papers open;
  /// A checkpoint tells the two instances apart only by their fields.
  std::conditional_t<std::is_same_v<Place, plot>, char, bool> badge = {};
  THRONG_STATE(bee, me, open, badge)

  static constexpr kind role = kind::bee;
  bool is_odd() const { return me.memory % 2 == 1; }
  int bar() const { return me.bar(); }
  void refused(refusal why) { me.hear(why); }
  void initialize(agent_context<Place>& self);
  void timeout(agent_context<Place>& self);
  void idle(agent_context<Place>& self);
  template <class Content>
  void take(agent_context<Place>& self, const message<Content>& mail);

  static constexpr steps period = beat;
  static constexpr auto cases() { return picky_cases<bee>(); }
};

}  // namespace throng::test::reference
