#include "examples/layout/level.hpp"

#include <algorithm>
#include <numeric>

namespace examples::drawing {

std::vector<std::uint32_t> level::shuffled_nodes(chance& random) const {
  std::vector<std::uint32_t> nodes(size());
  std::iota(nodes.begin(), nodes.end(), 0);
  random.shuffle(nodes);
  return nodes;
}

void level::set_ghosts(std::vector<node_name> names) {
  std::ranges::sort(names);
  ghosts.assign(names.begin(), std::unique(names.begin(), names.end()));
}

std::uint32_t level::rank_of(node_name ghost) const {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(ghosts, ghost) - ghosts.begin());
}

void level::find_borders() {
  for (std::uint32_t node = 0; node != size(); ++node) {
    for (const link& each : links_of(node)) {
      if (each.to < size()) continue;
      std::vector<std::uint32_t>& shown = borders[ghosts[each.to - size()].head];
      if (shown.empty() || shown.back() != node) shown.push_back(node);
    }
  }
}

}  // namespace examples::drawing
