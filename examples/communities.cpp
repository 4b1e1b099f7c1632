// Label propagation: each vertex takes the commonest label of its neighbors, the least on a tie.

#include <algorithm>

#include "examples/graph_input.hpp"
#include "examples/models.hpp"

using namespace throng;

namespace {

struct voter : vertex<vertex_id, direction> {
  vertex_id label = 0;
  THRONG_STATE(voter, label)

  void initialize(vertex_context<voter>& self) {
    label = self.id();
    vote(self);
  }

  void compute(vertex_context<voter>& self, inbox<vertex_id> votes) {
    std::ranges::sort(votes);
    std::size_t most = 0;
    for (std::size_t first = 0, end = 0; first != votes.size(); first = end) {
      while (end != votes.size() && votes[end] == votes[first]) ++end;
      if (end - first > most) label = votes[first];
      most = std::max(most, end - first);
    }
    vote(self);
  }

  /// A neighbor that is joined both ways gets two votes.
  void vote(vertex_context<voter>& self) const {
    self.send_to_neighbors(label);
    if (!self.is_directed()) return;
    for (const auto [to, ways] : self.edges()) {
      if (ways == direction::both) self.send(to, label);
    }
  }
};

}  // namespace

void examples::communities(model& m) {
  m.default_steps(10);
  const auto g = load_graph<voter>(m);
  m.each_step([=] { g.superstep<&voter::compute>(); });

  m.observe("communities", [=] {
    std::vector<vertex_id> labels = g.gather(&voter::label);
    std::ranges::sort(labels);
    return std::unique(labels.begin(), labels.end()) - labels.begin();
  });
  m.output("vertices.csv", g, column{"value", &voter::label});
}
