// The `ring` model on plain CAF 0.17 event-based actors, with one scheduler thread.
// Prints one JSON line, with the keys that the runner uses. Tearing the ring down is not timed.
//
// Every choice favours CAF. There is no barrier between steps: a token counts its own hops. Tokens
// have no sender, which saves a reference count and an empty reply. The actors start lazily, and
// are wired directly, before any of them runs, rather than by mail.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

#include <caf/all.hpp>

namespace {

using stopwatch = std::chrono::steady_clock;

// One thread runs every station, so the count needs no lock.
struct finish_line {
  std::size_t tokens_under_way;
  caf::actor waiting;
};

class station : public caf::event_based_actor {
public:
  station(caf::actor_config& config, finish_line* finish)
      : event_based_actor(config), finish_(finish) {}

  void precede(const caf::actor& next) { next_ = next; }

  caf::behavior make_behavior() override {
    return {[this](std::int32_t hops_left) {
      if (hops_left > 0) {
        anon_send(next_, hops_left - 1);
      } else if (--finish_->tokens_under_way == 0) {
        anon_send(finish_->waiting, true);
      }
    }};
  }

private:
  finish_line* finish_;
  caf::actor next_;
};

void wire(const std::vector<caf::actor>& stations, const std::vector<std::size_t>& order) {
  for (std::size_t i = 0; i < order.size(); ++i) {
    caf::actor_cast<station*>(stations[order[i]])->precede(stations[order[(i + 1) % order.size()]]);
  }
}

double seconds(stopwatch::duration elapsed) {
  return std::chrono::duration<double>(elapsed).count();
}

}  // namespace

int main(int argc, char** argv) {
  const auto argument = [&](int i) { return i < argc ? std::strtoul(argv[i], nullptr, 10) : 0; };
  const std::size_t actors = argument(1);
  const std::size_t tokens = argument(2);
  const auto steps = static_cast<std::int32_t>(argument(3));
  if (argc > 5 || actors == 0 || tokens == 0 || steps <= 0) {
    std::fputs("usage: ring_caf ACTORS TOKENS STEPS [SEED]   (a seed scatters the ring)\n", stderr);
    return 2;
  }

  const bool scattered = argc == 5;

  caf::actor_system_config config;
  config.set("scheduler.max-threads", 1);
  // Each is about three times as fast as the other on its ring. Sharing takes actors in turn, which
  // walks memory in order; stealing takes the latest, which follows a token while it is in cache.
  config.set("scheduler.policy", scattered ? caf::atom("stealing") : caf::atom("sharing"));
  caf::actor_system system{config};
  const caf::scoped_actor self{system};
  finish_line finish{.tokens_under_way = tokens, .waiting = caf::actor{self}};

  const auto start = stopwatch::now();
  std::vector<caf::actor> stations(actors);
  std::ranges::generate(stations, [&] { return system.spawn<station, caf::lazy_init>(&finish); });
  std::vector<std::size_t> order(actors);
  std::iota(order.begin(), order.end(), std::size_t{0});
  if (scattered) std::ranges::shuffle(order, std::mt19937_64{argument(4)});
  wire(stations, order);

  const auto wired = stopwatch::now();
  system.spawn([&](caf::event_based_actor* starter) {
    for (std::size_t i = 0; i < tokens; ++i) starter->anon_send(stations[i % actors], steps - 1);
  });
  self->receive([](bool) {});
  const auto done = stopwatch::now();

  std::printf("{\"messages\": %zu, \"seconds\": {\"setup\": %.6f, \"run\": %.6f}}\n",
              tokens * static_cast<std::size_t>(steps), seconds(wired - start),
              seconds(done - wired));
  // The stations keep each other alive, so the actor system would wait for them for ever.
  std::fflush(stdout);
  std::_Exit(0);
}
