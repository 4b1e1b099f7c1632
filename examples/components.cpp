// Weakly connected components. Each block finds its own pieces at once, and then the pieces pass
// the least id on to each other.

#include <algorithm>
#include <map>

#include "examples/graph_input.hpp"
#include "examples/models.hpp"

using namespace throng;

namespace {

using least_id = least_of<vertex_id>;

struct member : vertex<least_id, direction> {
  vertex_id label = least_id::identity();
  /// At the first vertex of a piece: the least id that the piece knows of.
  vertex_id least = 0;
  /// The number in the block of that first vertex.
  std::uint32_t first = 0;
  /// At the first vertex: how many the piece has.
  std::uint16_t size = 0;
  bool is_on_rim = false;
  THRONG_STATE(member, label, least, first, size, is_on_rim)
};

using block = block_context<member>;

void find_pieces(const block& all) {
  const auto first_of = [&](std::uint32_t one) {
    while (all[one].first != one) one = all[one].first = all[all[one].first].first;
    return one;
  };
  for (std::uint32_t one = 0; one != all.size(); ++one) {
    const auto self = all.at(one);
    const auto neighbors = self.neighbors();
    std::uint32_t first = all[one].first = one;
    all[one].least = self.id();
    all[one].is_on_rim =
        !neighbors.empty() && !(all.holds(neighbors.front()) && all.holds(neighbors.back()));
    for (const vertex_ref other : neighbors) {
      if (other >= self.ref()) break;
      if (!all.holds(other)) continue;
      const std::uint32_t theirs = first_of(block::index_of(other));
      all[std::max(first, theirs)].first = std::min(first, theirs);
      first = std::min(first, theirs);
    }
  }
  for (std::uint32_t one = 0; one != all.size(); ++one) {
    all[one].first = all[all[one].first].first;
    least_id::add(all[all[one].first].least, all[one].least);
    ++all[all[one].first].size;
  }
}

void spread(const block& all, aggregator<least_id> seen, bool is_first_step, vertex_id bound) {
  if (is_first_step) find_pieces(all);
  bool has_news = false;
  for (const std::uint32_t one : all.due()) {
    vertex_id& least = all[all[one].first].least;
    least_id::add(least, all.mail(one));
    has_news |= least <= bound && least != all[one].label;
    if (all[one].is_on_rim) seen.add(least);
    all.at(one).vote_to_halt();
  }
  for (std::uint32_t one = 0; has_news && one != all.size(); ++one) {
    const vertex_id least = all[all[one].first].least;
    if (least <= bound && std::exchange(all[one].label, least) != least && all[one].is_on_rim) {
      all.at(one).send_to_neighbors(least);
    }
  }
}

void wake_if_behind(const member& one, vertex_context<member>& self) {
  if (one.size != 0 && one.least != one.label) self.wake();
}

std::int64_t largest(const graph<member>& g) {
  using sizes = std::map<vertex_id, std::int64_t>;
  // Vertices without edges would only fill the map.
  const auto of_piece = [](const member& one) {
    return one.size > 1 || (one.size == 1 && one.is_on_rim) ? sizes{{one.label, one.size}}
                                                            : sizes{};
  };
  const auto add = [](sizes all, const sizes& more) {
    for (const auto& [label, size] : more) all[label] += size;
    return all;
  };
  std::int64_t most = std::min<std::int64_t>(g.count(), 1);
  for (const auto& [label, size] : g.reduce(of_piece, sizes{}, add)) most = std::max(most, size);
  return most;
}

}  // namespace

void examples::components(model& m) {
  const auto g = load_graph<member>(m);
  // The least id on any rim goes first, as it would otherwise overrun each of the others in turn.
  const auto bound = m.remember("bound", least_id::identity());
  m.each_step([=, &m] {
    const vertex_id least =
        g.superstep_by_block<&spread>(aggregate<least_id>, m.now() == 1, *bound);
    if (m.now() == 1) *bound = least;
    if (*bound == least_id::identity() || !g.is_quiet()) return;
    *bound = least_id::identity();
    g.call_all<&wake_if_behind>();
  });
  m.stop_when([=] { return g.is_quiet(); });

  m.result("components", [=] {
    return g.count([](const member& one, const vertex_label& at) { return one.label == at.id; });
  });
  m.result("largest", [=] { return largest(g); });
  m.output("vertices.csv", g, column{"value", &member::label});
}
