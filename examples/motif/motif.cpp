// Counts the connected subgraphs of one size, by class. Agents carry subgraphs from vertex to
// vertex, and spawn a child for the branches that lie in each other block. Their numbers would
// explode, so the young go first and the old wait.

#include <algorithm>
#include <array>
#include <numeric>

#include "examples/graph_input.hpp"
#include "examples/models.hpp"
#include "examples/motif/subgraph.hpp"

using namespace throng;
using examples::motif_shape;
using examples::subgraph;

namespace {

/// About the bytes of the agents that one step spawns, and of those of one size that may wait.
constexpr std::uint64_t bytes_at_a_time = 3 << 20;

struct node : vertex<no_value, direction> {
  THRONG_STATE(node)
};

struct findings {
  std::vector<std::int64_t> by_code = {};
  /// Of the agents for the next step, by the size of their subgraphs.
  std::array<std::uint64_t, 4> bytes_waiting = {};
  std::uint64_t bytes_spawned = 0;
  THRONG_STATE(findings, by_code, bytes_waiting, bytes_spawned)

  void operator+=(const findings& more) {
    by_code.resize(std::max(by_code.size(), more.by_code.size()));
    std::ranges::transform(more.by_code, by_code, by_code.begin(), std::plus{});
    std::ranges::transform(more.bytes_waiting, bytes_waiting, bytes_waiting.begin(), std::plus{});
  }
};

struct orders {
  motif_shape shape;
  /// Those with smaller subgraphs wait.
  unsigned least_size;
  std::uint64_t bytes_per_block;
};

struct searcher : agent<node> {
  subgraph found = {};
  /// Its branches: among the neighbors of `found` or, while that is empty, the block's vertices.
  std::uint32_t next = 0;
  std::uint32_t end = 0;
  THRONG_STATE(searcher, found, next, end)

  struct turn {
    agent_context<node>& self;
    graph_block<node> block;
    findings& seen;
    orders told;

    bool may_spawn() const { return seen.bytes_spawned < told.bytes_per_block; }
    subgraph::edges edges_of(vertex_ref at) const { return block.at(block.index_of(at)).edges(); }
  };

  void search(agent_context<node>& self, aggregator<sum_of<findings>> seen, orders told) {
    seen->by_code.resize(told.shape.code_count());
    const turn now{self, self.block(), *seen, told};
    if (found.size >= told.least_size && (found.size == 0 ? start(now) : branch_out(now))) {
      return self.kill();
    }
    seen->bytes_waiting[found.size] += bytes();
  }

  // Both return whether it is done.

  bool start(const turn& now) {
    for (; next != now.block.size() && now.may_spawn(); ++next) {
      const auto root = now.block.at(next);
      follow(now, subgraph::of(now.told.shape, root.ref(), root.edges()));
    }
    return next == now.block.size();
  }

  bool branch_out(const turn& now) {
    const bool is_last = found.size + 2U == now.told.shape.size;
    while (next != end) {
      const subgraph::neighbor branch = found.around[next];
      const bool is_here = now.block.holds(branch.at);
      if (!branch.is_open) {
        ++next;
      } else if (is_here && is_last) {
        count_here(now);
      } else if (!now.may_spawn()) {
        return false;
      } else if (is_here) {
        follow(now, found.with(now.told.shape, next++, now.edges_of(branch.at)));
      } else {
        send_to_block_of(now, branch.at);
      }
    }
    return true;
  }

  void count_here(const turn& now) {
    examples::last_levels last{now.told.shape, found, next};
    for (; next != end && now.block.holds(found.around[next].at); ++next) {
      if (!found.around[next].is_open) continue;
      last.count(next, now.edges_of(found.around[next].at), now.seen.by_code);
    }
  }

  void send_to_block_of(const turn& now, vertex_ref first) {
    const std::uint32_t all = std::exchange(end, next);
    while (end != all && now.block.are_together(found.around[end].at, first)) ++end;
    spawn_copy(now, first);
    next = std::exchange(end, all);
  }

  static void follow(const turn& now, subgraph grown) {
    const auto branches = static_cast<std::uint32_t>(grown.around.size());
    auto child = make<searcher>(std::move(grown), 0U, branches);
    if (!child.branch_out(now)) child.spawn_copy(now, now.self.position());
  }

  void spawn_copy(const turn& now, vertex_ref where) const {
    now.self.spawn_at<searcher>(where, *this);
    now.seen.bytes_spawned += bytes();
    now.seen.bytes_waiting[found.size] += bytes();
  }

  std::uint64_t bytes() const {
    return sizeof(searcher) + found.around.size() * sizeof(subgraph::neighbor);
  }
};

}  // namespace

void examples::motif(model& m) {
  const unsigned size = m.parameter("motif-size", 4U, "the vertices of a subgraph", {3, 5});
  const auto g = load_graph<node>(m);
  const motif_shape shape{size, g.is_directed() ? 2U : 1U};
  if (g.is_directed() && size == 5) {
    throw input_error("directed motifs have 3 or 4 vertices; for 5, add --undirected");
  }
  const auto first_of_block = [](const node&, const vertex_label& at) {
    return graph_block<node>::index_of(at.ref) == 0;
  };
  const auto searchers = m.agents<searcher>(g, by_map{first_of_block});
  const auto blocks =
      static_cast<std::uint64_t>(std::max<std::int64_t>(g.count(first_of_block), 1));

  const auto all = m.remember("findings", findings{std::vector<std::int64_t>(shape.code_count())});
  m.each_step([=] {
    orders told{shape, 0, std::max<std::uint64_t>(bytes_at_a_time / blocks, 16 << 10)};
    for (unsigned grown = 1; grown + 2 <= size; ++grown) {
      if (all->bytes_waiting[grown] > 2 * bytes_at_a_time) told.least_size = grown;
    }
    all->bytes_waiting = {};
    *all += searchers.call_all<&searcher::search>(aggregate<sum_of<findings>>, told);
  });
  m.stop_when([&m, searchers] { return searchers.count() == 0 && m.held_back() == 0; });

  m.result("subgraphs", [=] { return std::reduce(all->by_code.begin(), all->by_code.end()); });
  m.result("classes", [=] { return motif_classes(shape, all->by_code); });
}
