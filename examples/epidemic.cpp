// An infection that runs along edges, and leaves those who have had it immune.

#include <cmath>

#include "examples/graph_input.hpp"
#include "examples/models.hpp"

using namespace throng;

namespace {

using case_count = sum_of<std::int64_t>;

struct disease {
  double transmission;
  std::uint32_t infectious;
};

struct person : vertex<sum_of<std::uint32_t>> {
  /// The step in which it caught the disease.
  double caught = INFINITY;
  THRONG_STATE(person, caught)

  void start(vertex_context<person>& self, aggregator<case_count> cases, vertex_ref source,
             disease ill) {
    compute(self, self.ref() == source ? 1 : 0, cases, ill);
  }

  void compute(vertex_context<person>& self, std::uint32_t exposures, aggregator<case_count> cases,
               disease ill) {
    const auto now = static_cast<double>(self.now());
    if (exposures != 0 && !has_had_it()) {
      caught = now;
      cases.add(1);
    }
    if (!has_had_it() || now >= caught + ill.infectious) return self.vote_to_halt();
    for (const vertex_ref other : self.neighbors()) {
      if (self.random().chance(ill.transmission)) self.send(other, 1);
    }
  }

  bool has_had_it() const { return std::isfinite(caught); }
};

}  // namespace

void examples::epidemic(model& m) {
  const auto source = source_flag(m);
  const disease ill{
      m.parameter("transmission", 0.05, "the chance along each edge in a step", {0, 1}),
      m.parameter("infectious", 5U, "the steps for which a case passes it on", {1, 1'000'000})};
  const auto people = load_graph<person>(m);
  const auto infected = m.remember(
      "infected",
      people.call_all<&person::start>(aggregate<case_count>, source_in(people, source), ill));
  m.each_step([=] { *infected += people.superstep<&person::compute>(aggregate<case_count>, ill); });
  m.stop_when([=] { return people.is_quiet(); });

  m.observe("infected", [=] { return *infected; });
  m.output("vertices.csv", people, column{"value", &person::caught});
}
