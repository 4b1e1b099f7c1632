#include "throng/cli/plan/frontier.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace throng::cli::planning {

ranked_offers rank_offers(std::vector<offer> offers) {
  std::ranges::stable_sort(offers, {}, [](const offer& each) {
    return std::tuple{each.cost, each.seconds, each.count};
  });
  ranked_offers ranked;
  // The thesis's Algorithm 1 stops at the first dominated point, but a dearer one may be faster.
  for (offer& each : offers) {
    const offer* best = ranked.frontier.empty() ? nullptr : &ranked.frontier.back();
    const bool is_optimal = best == nullptr || each.seconds < best->seconds ||
                            (each.seconds == best->seconds && each.cost == best->cost);
    (is_optimal ? ranked.frontier : ranked.dominated).push_back(std::move(each));
  }
  return ranked;
}

std::optional<std::size_t> choose(std::span<const offer> frontier, goal wanted) {
  const bool seeks_speed = wanted.kind == goal::fastest || wanted.kind == goal::budget;
  std::optional<std::size_t> best;
  for (std::size_t index = 0; index < frontier.size(); ++index) {
    const offer& each = frontier[index];
    if (wanted.kind == goal::budget && each.cost > wanted.limit) continue;
    if (wanted.kind == goal::deadline && each.seconds > wanted.limit) continue;
    if (!best || (seeks_speed && each.seconds < frontier[*best].seconds)) best = index;
  }
  return best;
}

}  // namespace throng::cli::planning
