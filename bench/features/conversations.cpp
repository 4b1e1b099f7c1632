// Replies, changes of behavior, and mail that has to wait.

#include "bench/features/features.hpp"

using namespace throng;
using features::ping;

namespace {

struct pong {
  THRONG_STATE(pong)
};

struct asker : behavior {
  address next;
  THRONG_STATE(asker, next)

  void initialize(context& self) const { self.request(next, ping{}); }
  void answer(context& self, const message<ping>& mail) const { self.reply(mail, pong{}); }
  void ask_again(context& self, const message<pong>&) const { initialize(self); }

  static constexpr auto cases() {
    return std::tuple{on<ping>().then<&asker::answer>(), on<pong>().then<&asker::ask_again>()};
  }
};

struct debtor : behavior {
  address next;
  promise owed = {};
  THRONG_STATE(debtor, next, owed)

  void initialize(context& self) const { self.request(next, ping{}); }
  void put_off(context& self, const message<ping>& mail) {
    owed = self.defer(mail);
    self.set_timeout(steps{1});
  }
  void timeout(context& self) const { self.reply(owed, pong{}); }
  void ask_again(context& self, const message<pong>&) const { initialize(self); }

  static constexpr auto cases() {
    return std::tuple{on<ping>().then<&debtor::put_off>(), on<pong>().then<&debtor::ask_again>()};
  }
};

template <bool Lit>
struct lamp : behavior {
  address next;
  THRONG_STATE(lamp, next)

  void initialize(context& self) const { self.send(next, ping{}); }
  void flip(context& self, const message<ping>&) const { self.become<lamp<!Lit>>(next); }
  static constexpr auto cases() { return std::tuple{on<ping>().then<&lamp::flip>()}; }
};

struct cook : behavior {
  address next;
  THRONG_STATE(cook, next)

  void start(context& self, const message<ping>& order) const;
  static constexpr auto cases() { return std::tuple{on<ping>().then<&cook::start>()}; }
};

/// Each order comes a step before it is done with the last.
struct busy_cook : behavior {
  address next;
  THRONG_STATE(busy_cook, next)

  void initialize(context& self) const {
    self.send(next, ping{});
    self.set_timeout(steps{2});
  }
  void timeout(context& self) const { self.become<cook>(next); }
};

void cook::start(context& self, const message<ping>&) const { self.become<busy_cook>(next); }

}  // namespace

void features::requests(model& m) { spawn_ring<asker>(m); }
void features::promises(model& m) { spawn_ring<debtor>(m); }
void features::becoming(model& m) { spawn_ring<lamp<false>>(m); }
void features::waiting(model& m) { spawn_ring<busy_cook>(m); }
