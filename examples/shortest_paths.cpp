// The distance from one vertex to all others, in hops or by weight.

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

struct by_weight : vertex<nearest, double> {
  double distance = INFINITY;
  THRONG_STATE(by_weight, distance)

  void initialize(vertex_context<by_weight>& self) const {
    for (const auto [to, weight] : self.edges()) {
      if (weight < 0) throw input_error("sssp cannot follow an edge of negative weight");
    }
  }

  void compute(vertex_context<by_weight>& self, double offered) {
    self.vote_to_halt();
    if (offered >= distance) return;
    distance = offered;
    for (const auto [to, weight] : self.edges()) self.send(to, distance + weight);
  }
};

template <class Stop>
void find_distances(model& m) {
  const auto named = examples::source_flag(m);
  const auto g = examples::load_graph<Stop>(m);
  const vertex_ref source = examples::source_in(g, named);
  g.call_all(
      [=](Stop& one, auto& self) { one.compute(self, self.ref() == source ? 0 : INFINITY); });
  m.each_step([=] { g.template superstep<&Stop::compute>(); });
  m.stop_when([=] { return g.is_quiet(); });

  m.result("reached", [=] { return g.count([](auto& one) { return one.distance != INFINITY; }); });
  m.output("vertices.csv", g, column{"value", &Stop::distance});
}

}  // namespace

void examples::bfs(model& m) { find_distances<by_hops>(m); }

void examples::sssp(model& m) { find_distances<by_weight>(m); }
