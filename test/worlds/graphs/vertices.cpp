#include <stdexcept>

#include "test/examples/bundled.hpp"
#include "test/worlds/graphs/layouts.hpp"

namespace throng::test {
namespace {

struct plain : vertex<> {
  double size = 0;
  THRONG_STATE(plain, size)
};

struct sprout : vertex<> {
  vertex_ref parent = {};
  THRONG_STATE(sprout, parent)

  void initialize(vertex_context<sprout>& self) const {
    if (parent) self.add_edge(parent);
  }
  void compute(vertex_context<sprout>& self, inbox<no_value> /*mail*/) const {
    self.add_vertex(self.id() + (vertex_id{1} << (self.now() - 1)), self.ref());
  }
};

struct poke {
  std::int64_t amount = 0;
  THRONG_STATE(poke, amount)
};

struct relay : vertex<sum_of<std::int64_t>> {
  std::int64_t received = 0;
  std::int64_t turns = 0;
  THRONG_STATE(relay, received, turns)

  static constexpr auto cases() { return std::tuple{on<poke>().then<&relay::pass_on>()}; }
  void pass_on(vertex_context<relay>& self, const message<poke>& mail) const {
    self.send_to_neighbors(mail.content.amount);
  }
  void compute(vertex_context<relay>& self, std::int64_t mail) {
    received += mail;
    ++turns;
    self.vote_to_halt();
  }
};

/// Adding its identity to its identity divides by zero.
struct mean_of_all {
  using value_type = vec2;

  static vec2 identity() { return {}; }
  static void add(vec2& so_far, vec2 more) {
    so_far = {(so_far.x * so_far.y + more.x * more.y) / (so_far.y + more.y), so_far.y + more.y};
  }
};

struct gauge_point : vertex<mean_of_all> {
  double mean = 0;
  THRONG_STATE(gauge_point, mean)

  void compute(vertex_context<gauge_point>& self, vec2 mail) {
    mean = mail.x;
    if (self.now() == 1 && self.id() % 3 == 0) self.send_to_neighbors({5, 1});
    self.vote_to_halt();
  }
};

struct gate : vertex<> {
  std::int64_t wanted = 0;
  std::int64_t taken = 0;
  THRONG_STATE(gate, wanted, taken)

  static constexpr auto cases() {
    return std::tuple{
        on<poke>(where(&poke::amount, is_equal(own(&gate::wanted)))).then<&gate::take>()};
  }
  void take(vertex_context<gate>& /*self*/, const message<poke>& /*mail*/) { ++taken; }
};

struct junction : vertex<no_value, direction> {
  THRONG_STATE(junction)
};

struct counted : vertex<no_value, std::uint8_t> {
  THRONG_STATE(counted)
};

}  // namespace

TEST_CASE("a graph grows from one vertex past the size of a block") {
  const auto growing = [](std::uint64_t room) {
    return [room](model& m) {
      const auto g = m.graph<sprout>(listed_graph(1, {}, false), {.room_to_grow = room});
      m.each_step([=] { g.superstep<&sprout::compute>(); });
      m.result("ids", [=] { return g.sum([](const sprout&, const auto& at) { return at.id; }); });
      m.result("edges", [=] { return g.edge_count(); });
    };
  };
  constexpr std::int64_t count = 1 << 16;
  CHECK(on_all_layouts(growing(100'000), 16, 16'384).results ==
        std::vector<named_result>{{"ids", count * (count - 1) / 2}, {"edges", count - 1}});
  CHECK(complaint<resource_error>([&] { run_leg(growing(0), {}, {16}); }) ==
        doctest::Contains("room_to_grow"));
}

TEST_CASE("a graph may have no vertices") {
  const auto build = [](model& m) {
    const auto g = m.graph<relay>(listed_graph(0, {}, true), {.room_to_grow = 100'000});
    m.each_step([=] { g.superstep<&relay::compute>(); });
    m.result("size", [=] { return g.count() + g.edge_count(); });
    m.result("quiet", [=] { return g.is_quiet(); });
  };
  CHECK(on_all_layouts(build, 2, 1).results ==
        std::vector<named_result>{{"size", 0}, {"quiet", 1}});
}

TEST_CASE("a vertex takes mail as an actor, and only those with mail wake") {
  const auto build = [](model& m) {
    const auto g = m.graph<relay>(grid_graph(10, 10), {.per_block = 10});
    m.send(g.address_of(g.find("55")), poke{7}, steps{3});
    g.send(g.find("0"), 100);
    m.each_step([=] { g.superstep<&relay::compute>(); });
    m.result("received", [=] { return g.sum(&relay::received); });
    m.result("turns", [=] { return g.sum(&relay::turns); });
    m.result("quiet", [=] { return g.is_quiet(); });
  };
  CHECK(on_all_layouts(build, 5, 20).results ==
        std::vector<named_result>{{"received", 128}, {"turns", 104}, {"quiet", 1}});
}

TEST_CASE("waiting mail is offered again after a call has changed its vertex") {
  const auto build = [](model& m) {
    const auto g = m.graph<gate>(grid_graph(4, 1), {.per_block = 2});
    m.send(g.address_of(g.find("2")), poke{3});
    m.each_step([=] { g.call_all([](gate& one) { ++one.wanted; }); });
    m.result("taken", [=] { return g.sum(&gate::taken); });
  };
  CHECK(on_all_layouts(build, 4, 2).results == std::vector<named_result>{{"taken", 1}});
}

TEST_CASE("a combiner is given only what was sent") {
  const auto build = [](model& m) {
    const auto g = m.graph<gauge_point>(grid_graph(300, 1), {.per_block = 50});
    m.each_step([=] { g.superstep<&gauge_point::compute>(); });
    m.result("sum", [=] { return g.sum(&gauge_point::mean); });
  };
  CHECK(on_all_layouts(build, 2, 50).results == std::vector<named_result>{{"sum", 5.0 * 199}});
}

TEST_CASE("edges that keep their direction join vertices both ways") {
  const auto build = [](model& m) {
    const auto g =
        m.graph<junction>(listed_graph(4, {{0, 1}, {1, 0}, {2, 1}}, true), {.per_block = 1});
    g.call_all([last = g.find("3")](junction&, auto& self) {
      if (self.id() == 1) self.add_edge(last);
    });
    using ways = std::array<std::int64_t, 2>;
    CHECK(g.edge_count() == 4);
    const auto count = [&](direction wanted) {
      return g.call_all(aggregate<sum_of<std::int64_t>>, [=](junction&, auto& self, auto ids) {
        for (const auto [to, way] : self.edges()) ids.add(way == wanted ? 1 << self.id() : 0);
      });
    };
    CHECK(count(direction::both) == 1 + 2);
    CHECK(ways{count(direction::out), count(direction::in)} == ways{2 + 4, 2 + 8});

    g.call_all([middle = g.find("1")](junction&, auto& self) {
      self.id() == 3 ? self.add_edge(middle) : self.remove_edge(middle);
    });
    CHECK(count(direction::both) == 2 + 8);
    CHECK(ways{count(direction::out), count(direction::in)} == ways{2, 1});
  };
  run_leg(build, {}, {0, "", 2});
}

TEST_CASE("vertices are made from their names and attributes") {
  const graph_source people = [](edge_sink /*none*/) {
    return graph_outline{{1, 0}, {"bo", "=al"}, {{"age", {30, 40}}, {"town", {}, {"x", "y"}}}};
  };
  const auto with = [&](const char* attribute) {
    return [=](model& m) {
      const auto g = m.graph<plain>(
          people, [=](const vertex_record& one) { return make<plain>(one.number(attribute)); });
      CHECK(g.find("bo") != g.find("=al"));
      CHECK(complaint<input_error>([&] { g.find("0"); }) ==
            "the graph has no vertex '0'; one is called 'bo'");
    };
  };
  CHECK(table_text(simulation{with("age")}, "plain") == "vertex,size\nbo,30\n'=al,40\n");
  CHECK(complaint<input_error>([&] { simulation{with("town")}; }) == doctest::Contains("text"));
  CHECK(complaint<input_error>([&] { simulation{with("aeg")}; }) == doctest::Contains("age, town"));
}

TEST_CASE("the blocks of a mesh keep its edges local, in whatever order they are listed") {
  constexpr std::uint32_t side = 200;
  std::vector<listed_edge> edges;
  for (std::uint32_t at = 0; at != side * side; ++at) {
    if (at % side != 0) edges.push_back({at - 1, at});
    if (at >= side) edges.push_back({at - side, at});
  }
  std::vector<std::uint32_t> numbers(side * side);
  std::iota(numbers.begin(), numbers.end(), 0);
  random_for(1).shuffle(numbers);
  random_for(2).shuffle(edges);
  for (listed_edge& each : edges) each = {numbers[each.from], numbers[each.to]};
  simulation{[&](model& m) {
    // Sixteen squares would have 0.985, and sixteen random parts 0.06.
    CHECK(m.graph<plain>(listed_graph(side * side, edges, false)).edge_locality() > 0.93);
  }};
}

TEST_CASE("mistakes on a graph are named") {
  const auto run = [](const auto& handler) {
    simulation{[&](model& m) { m.graph<relay>(grid_graph(3, 1)).call_all(handler); }};
  };
  CHECK(complaint<run_error>([&] {
          run([](relay&, auto& self) {
            if (self.id() == 2) throw std::runtime_error("no luck");
          });
        }) == "seed 0, step 0, vertex 2 (relay): no luck");
  CHECK(complaint<run_error>([&] {
          run([](relay&, auto& self) { self.send(vertex_ref{}, 1); });
        }) == doctest::Contains("leads to no vertex"));
  for (const double weight : {0.5, -1.0, 256.0}) {
    CHECK_THROWS_AS(
        simulation{[=](model& m) { m.graph<counted>(listed_graph(2, {{0, 1, weight}}, true)); }},
        input_error);
  }
  CHECK_THROWS_AS(simulation{[](model& m) { m.graph<plain>(listed_graph(2, {{0, 2}}, true)); }},
                  std::logic_error);
}

}  // namespace throng::test
