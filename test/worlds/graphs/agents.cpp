#include <set>

#include "test/worlds/graphs/layouts.hpp"

namespace throng::test {
namespace {

struct town : vertex<> {
  std::int64_t visits = 0;
  THRONG_STATE(town, visits)
};

/// Goes down every path of some length, by spawning.
struct scout : agent<town> {
  std::uint32_t hops_left = 0;
  THRONG_STATE(scout, hops_left)

  void explore(agent_context<town>& self, aggregator<sum_of<std::int64_t>> turns) {
    turns.add(1);
    if (hops_left-- == 0) {
      ++self.here().visits;
      return self.kill();
    }
    self.migrate(self.neighbors().front());
    for (const vertex_ref other : self.neighbors().subspan(1))
      self.spawn_at<scout>(other, hops_left);
  }
};

constexpr std::uint32_t ring_size = 60;

graph_source ring_of_towns() {
  std::vector<listed_edge> edges;
  for (std::uint32_t at = 0; at != ring_size; ++at) edges.push_back({at, (at + 1) % ring_size});
  return listed_graph(ring_size, edges, false);
}

void expedition(model& m) {
  const auto towns = m.graph<town>(ring_of_towns(), {.per_block = 4});
  const auto scouts =
      m.agents<scout>(towns, placed_at{towns.find("30")}, [](auto&) { return make<scout>(10U); });
  const auto turns = m.remember("turns", std::int64_t{0});
  m.each_step([=] { *turns += scouts.call_all<&scout::explore>(aggregate<sum_of<std::int64_t>>); });
  m.result("turns", [=] { return *turns; });
  m.result("paths", [=] { return towns.sum(&town::visits); });
  m.result("round trips", [=] {
    return towns.sum([](const town& one, const auto& at) { return at.id == 30 ? one.visits : 0; });
  });
}

// There are 2^10 walks of ten hops on a ring, and C(10, 5) of them end where they began.
const std::vector<named_result> all_walks{{"turns", 2047}, {"paths", 1024}, {"round trips", 252}};

}  // namespace

TEST_CASE("agents migrate and spawn along edges") {
  CHECK(on_all_layouts(expedition, 12, 8).results == all_walks);
}

TEST_CASE("agents on vertices wait to be admitted") {
  const settings few{.max_live = 20, .parking = parking_kind::admit};
  CHECK(run_leg(expedition, few, {400, "", 2}).results == all_walks);
  simulation run{expedition, few};
  run.do_all(400);
  CHECK(run.results() == all_walks);
  CHECK(run.per_space().front().most_live == 20);
}

TEST_CASE("agents are scattered or mapped onto vertices, and go when those do") {
  const auto build = [](model& m) {
    const auto towns = m.graph<town>(ring_of_towns(), {.per_block = 7});
    const auto numbered = [](auto& one) {
      return make<scout>(static_cast<std::uint32_t>(one.index()));
    };
    const auto scouts = m.agents<scout>(towns, scattered(6000), numbered);
    CHECK(scouts.sum(&scout::hops_left) == 6000 * 5999 / 2);
    const auto ids = scouts.gather([](const scout&, const auto& at) { return at.id; });
    CHECK(std::set(ids.begin(), ids.end()).size() == ring_size);

    const auto on_odd = [](const scout&, const auto& at) { return at.id % 2 == 1; };
    const std::int64_t before = scouts.count(on_odd);
    CHECK(std::abs(before - 3000) < 200);
    scouts.add(by_map{[](const town&, const auto& at) { return at.id % 2 * 2; }});
    towns.call_all([](town&, auto& self) {
      if (self.id() % 2 == 0) self.kill();
    });
    CHECK(scouts.count() == before + ring_size);
    CHECK(towns.edge_count() == 0);
  };
  on_all_layouts(build, 0, 16'384);
}

}  // namespace throng::test
