#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "test/schedulers/reference_program.hpp"
#include "throng/actors/cases.hpp"
#include "throng/patterns/comparisons.hpp"

// The mail and the behaviors of every random program. Each behavior leaves some mail waiting.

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

/// For the ledger, which keeps what a census of the living would miss.
struct birth {
  std::uint64_t name = 0;
  address newborn;
  THRONG_STATE(birth, name, newborn)
};

/// Its id tells which block has sent it.
struct postcard {
  THRONG_STATE(postcard)
};

struct last_words {
  std::vector<event> trace;
  THRONG_STATE(last_words, trace)
};

struct player : behavior {
  mind me;
  kind role = {};
  address ledger;
  /// Changes with every handler, and with it the mail that `picky` takes.
  int bar = 0;
  THRONG_STATE(player, me, role, ledger, bar)

  void initialize(context& self);
  void timeout(context& self);
  void idle(context& self);
  template <class Content>
  void take(context& self, const message<Content>& mail);
};

template <class Content>
constexpr auto takes(auto... constraints) {
  return on<Content>(constraints...).template then<&player::take<Content>>();
}

struct plain : player {
  THRONG_EXTENDS(plain, player)

  static constexpr auto cases() {
    return std::tuple{takes<ping>(), takes<no_reply>(), takes<down>()};
  }
};

struct ticking : player {
  THRONG_EXTENDS(ticking, player)

  static constexpr steps period{3};
  static constexpr auto cases() {
    return std::tuple{takes<ping>(where(&ping::value, is_higher(30))), takes<pong>(),
                      takes<no_reply>()};
  }
};

struct picky : player {
  THRONG_EXTENDS(picky, player)

  static constexpr auto cases() {
    return std::tuple{takes<ping>(where(&ping::value, is_higher(own(&player::bar)))), takes<pong>(),
                      takes<down>()};
  }
};

/// Calls `use` with `state` as the behavior that its role names.
auto as_behavior(const player& state, const auto& use) {
  if (state.role == kind::plain) return use(plain{state});
  if (state.role == kind::ticking) return use(ticking{state});
  return use(picky{state});
}

}  // namespace throng::test::reference
