#pragma once

#include <cstdint>
#include <span>

#include <throng/throng.hpp>

/// A model for each feature of plain actors, which does as little else as it can.
namespace features {

void patterns(throng::model& m);
void regexes(throng::model& m);
void mixed_types(throng::model& m);
void strings(throng::model& m);
void vectors(throng::model& m);
void requests(throng::model& m);
void promises(throng::model& m);
void becoming(throng::model& m);
void waiting(throng::model& m);
void storm(throng::model& m);
void watching(throng::model& m);
void timers(throng::model& m);
void idle_timers(throng::model& m);
void groups(throng::model& m);
void names(throng::model& m);
void broadcasts(throng::model& m);
void migration(throng::model& m);

std::span<const throng::named_model> models();

struct ping {
  THRONG_STATE(ping)
};

inline std::uint64_t actor_count(throng::model& m) {
  return m.parameter<std::uint64_t>("actors", 100'000, "how many take part", {.low = 1});
}

/// A ring, in which each behavior's first field is the address of the next.
template <class Behavior>
void spawn_ring(throng::model& m) {
  m.spawn_many<Behavior>(actor_count(m), [](std::uint64_t i, const throng::population& all) {
    return throng::make<Behavior>(all[(i + 1) % all.size()]);
  });
}

/// For a model whose unit of work is not the message.
template <class Behavior>
void report_work(throng::model& m) {
  m.result("work", [all = m.actors<Behavior>()] { return all.sum(&Behavior::work); });
}

}  // namespace features
