// The distance from one vertex to all others, in hops or by weight.

#include <algorithm>
#include <cmath>

#include "examples/graph_input.hpp"
#include "examples/models.hpp"

using namespace throng;

namespace {

using nearest = least_of<double>;

struct by_hops : vertex<nearest> {
  double distance = INFINITY;
  THRONG_STATE(by_hops, distance)

  void compute(vertex_context<by_hops>& self, double offered) {
    self.vote_to_halt();
    if (offered >= distance) return;
    distance = offered;
    self.send_to_neighbors(distance + 1);
  }
};

/// Vertices far beyond the nearest wait, or most of what they send would be bettered later.
struct by_weight : vertex<nearest, double> {
  double distance = INFINITY;
  bool has_news = false;
  THRONG_STATE(by_weight, distance, has_news)

  void weigh(vertex_context<by_weight>& self, aggregator<sum_of<vec2>> weights_and_count) const {
    for (const auto [to, weight] : self.edges()) {
      if (weight < 0) throw input_error("sssp cannot follow its edge of negative weight");
      weights_and_count.add({weight, 1});
    }
  }

  void compute(vertex_context<by_weight>& self, double offered, aggregator<nearest> front,
               double horizon) {
    has_news |= offered < distance;
    distance = std::min(distance, offered);
    if (has_news) front.add(distance);
    if (has_news && distance > horizon) return;
    self.vote_to_halt();
    if (!std::exchange(has_news, false)) return;
    for (const auto [to, weight] : self.edges()) self.send(to, distance + weight);
  }
};

template <class Stop>
graph<Stop> start_from_source(model& m) {
  const auto named = examples::source_flag(m);
  const auto g = examples::load_graph<Stop>(m);
  if (const vertex_ref source = examples::source_in(g, named)) g.send(source, 0);
  m.stop_when([=] { return g.is_quiet(); });

  m.result("reached", [=] { return g.count([](auto& one) { return one.distance != INFINITY; }); });
  m.output("vertices.csv", g, column{"value", &Stop::distance});
  return g;
}

}  // namespace

void examples::bfs(model& m) {
  const auto g = start_from_source<by_hops>(m);
  m.each_step([=] { g.superstep<&by_hops::compute>(); });
}

void examples::sssp(model& m) {
  const auto g = start_from_source<by_weight>(m);
  const vec2 weights = g.call_all<&by_weight::weigh>(aggregate<sum_of<vec2>>);
  const double lead = 4 * weights.x / std::max(weights.y, 1.0);
  const auto front = m.remember("front", 0.0);
  m.each_step(
      [=] { *front = g.superstep<&by_weight::compute>(aggregate<nearest>, *front + lead); });
}
