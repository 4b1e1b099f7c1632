// The local clustering coefficient. Each vertex tells its neighbors of its edges to those with more
// edges than itself. So each edge is told of once, and a hub has few to tell.

#include <algorithm>
#include <vector>

#include "examples/graph_input.hpp"
#include "examples/models.hpp"

using namespace throng;

namespace {

struct report {
  vertex_ref from = {};
  std::uint32_t degree = 0;
  /// In order, and once more in `both_ways` if it is joined so.
  std::vector<vertex_ref> higher = {};
  std::vector<vertex_ref> both_ways = {};
  THRONG_STATE(report, from, degree, higher, both_ways)
};

std::uint64_t count_common(std::span<const vertex_ref> few, std::span<const vertex_ref> many) {
  if (few.size() > many.size()) std::swap(few, many);
  std::uint64_t count = 0;
  for (const vertex_ref one : few) {
    // A binary search without branches, so that several run at once.
    const vertex_ref* found = many.data();
    for (std::size_t left = many.size(); left > 1; left -= left / 2) {
      found += found[left / 2].bits <= one.bits ? left / 2 : 0;
    }
    count += *found == one ? 1U : 0U;
  }
  return count;
}

using volume_sum = sum_of<std::uint64_t>;

struct corner : vertex<report, direction> {
  report untold = {};
  std::uint64_t triangles = 0;
  /// The directed edges between its neighbors, over how many there could be.
  double coefficient = 0;
  std::uint64_t arcs = 0;
  THRONG_STATE(corner, untold, triangles, coefficient, arcs)

  void greet(vertex_context<corner>& self, inbox<report> /*none*/) const {
    self.send_to_neighbors({self.ref(), self.degree()});
  }

  /// The mail is in the order of its senders, as the edges are.
  void rank(vertex_context<corner>& self, inbox<report> degrees, aggregator<volume_sum> volume) {
    for (std::size_t nth = 0; const report& each : degrees) {
      const bool is_mutual = self.edges()[nth++].value == direction::both && self.is_directed();
      if (std::pair{each.degree, each.from} < std::pair{self.degree(), self.ref()}) continue;
      untold.higher.push_back(each.from);
      if (is_mutual) untold.both_ways.push_back(each.from);
    }
    volume.add((untold.higher.size() + 8) * std::min(self.degree(), 64U));
  }

  /// They tell in waves, which keeps the mail of a step small.
  void count(vertex_context<corner>& self, inbox<report> reports, std::uint64_t waves) {
    for (const report& each : reports) {
      const std::uint64_t found = count_common(each.higher, self.neighbors());
      if (found == 0) continue;
      triangles += found;
      arcs += found + (self.is_directed() ? count_common(each.both_ways, self.neighbors()) : found);
      coefficient = static_cast<double>(arcs) / self.degree() / (self.degree() - 1);
    }
    if (!untold.higher.empty() && (self.now() + self.ref().bits) % waves == 0) {
      self.send_to_neighbors(std::exchange(untold, {}));
    }
    if (untold.higher.empty()) self.vote_to_halt();
  }
};

}  // namespace

void examples::clustering(model& m) {
  constexpr std::uint64_t volume_of_a_wave = 4'000'000;
  const auto g = load_graph<corner>(m);
  const auto waves = m.remember("waves", std::uint64_t{0});
  m.each_step([=, &m] {
    if (m.now() == 1) return g.superstep<&corner::greet>();
    if (*waves != 0) return g.superstep<&corner::count>(*waves);
    *waves = g.superstep<&corner::rank>(aggregate<volume_sum>) / volume_of_a_wave + 1;
  });
  m.stop_when([=] { return g.is_quiet(); });

  m.result("triangles", [=] { return g.sum(&corner::triangles) / 3; });
  m.output("vertices.csv", g, column{"value", &corner::coefficient});
}
