// Births, deaths, timeouts and moves.

#include "bench/features/features.hpp"

using namespace throng;
using features::ping;

namespace {

struct mayfly : behavior {
  std::uint64_t generation = 0;
  THRONG_STATE(mayfly, generation)

  void initialize(context& self) const {
    self.spawn<mayfly>(generation + 1);
    self.kill();
  }
};

struct child : behavior {
  THRONG_STATE(child)
  static constexpr steps period{1};

  void timeout(context& self) const { self.kill(); }
};

struct supervisor : behavior {
  THRONG_STATE(supervisor)

  void initialize(context& self) const { self.watch(self.spawn<child>()); }
  void restart(context& self, const message<down>&) const { initialize(self); }
  static constexpr auto cases() { return std::tuple{on<down>().then<&supervisor::restart>()}; }
};

struct sleeper : behavior {
  std::uint64_t work = 0;
  THRONG_STATE(sleeper, work)

  void initialize(context& self) const { self.set_timeout(steps{self.random().between(1, 10)}); }
  void timeout(context& self) {
    ++work;
    initialize(self);
  }
};

struct sentry : behavior {
  address next;
  THRONG_STATE(sentry, next)

  void initialize(context& self) const {
    self.set_idle_timeout(steps{5});
    self.send(next, ping{});
  }
  void pass(context& self, const message<ping>&) const { self.send(next, ping{}); }
  void idle(context& self) const { self.kill(); }
  static constexpr auto cases() { return std::tuple{on<ping>().then<&sentry::pass>()}; }
};

struct nomad : behavior {
  std::uint32_t moves = 0;
  THRONG_STATE(nomad, moves)
  static constexpr steps period{1};

  void timeout(context& self) { self.migrate(++moves); }
};

}  // namespace

void features::storm(model& m) { m.spawn_many<mayfly>(actor_count(m)); }
void features::watching(model& m) { m.spawn_many<supervisor>(actor_count(m)); }
void features::idle_timers(model& m) { spawn_ring<sentry>(m); }
void features::migration(model& m) { m.spawn_many<nomad>(actor_count(m)); }

void features::timers(model& m) {
  m.spawn_many<sleeper>(actor_count(m));
  report_work<sleeper>(m);
}
