#include "examples/layout/part.hpp"

#include <algorithm>

#include "examples/layout/coarsening.hpp"
#include "examples/layout/sketch.hpp"

namespace examples::drawing {
namespace {

bool is_coarse_enough(const totals& whole, std::uint64_t nodes_before) {
  constexpr std::uint64_t few_nodes = 150;
  constexpr std::uint64_t few_links = 12'000;
  constexpr double long_link = 12;
  // Each level's forces bend the sketch a little, so a large graph is sketched at a finer one.
  const bool is_far_up = whole.hops > long_link * whole.edges && whole.links <= few_links;
  const bool has_stalled = nodes_before != 0 && whole.nodes > nodes_before / 8 * 7;
  return whole.nodes <= few_nodes || is_far_up || has_stalled;
}

/// A narrow mesh twists once its clusters are nearly as wide as it is. So a level of moderate
/// size is coarsened only if it does not lie flat as it is. One block has to hold it.
bool is_worth_a_try(const totals& whole) {
  constexpr std::uint64_t moderate_links = 128'000;
  return whole.links <= moderate_links;
}

/// Sends each other part the values of its ghosts.
template <class T>
void show(const level& nodes, const std::vector<T>& values, turn& step) {
  for (const auto& [peer, border] : nodes.borders) {
    std::vector<T> shown;
    shown.reserve(border.size());
    for (const std::uint32_t node : border) shown.push_back(values[node]);
    step.to_send.emplace_back(peer, std::move(shown));
  }
}

/// Takes in the values of our own.
template <class T>
void see(const level& nodes, std::vector<T>& values, const turn& step) {
  values.resize(nodes.size());
  for (const letter& each : step.mail) {
    const auto& seen = std::get<std::vector<T>>(each);
    values.insert(values.end(), seen.begin(), seen.end());
  }
}

/// The leader joins the coarsest levels of all parts, and sends each its spots in the sketch.
/// It sends nothing if a try at laying it flat has failed.
void sketch_for_all(turn& step, bool is_coarsest) {
  const auto share_in = [](const letter& each) -> auto& {
    return *std::get<by_head<level>>(each).begin();
  };
  by_head<std::uint32_t> first_node;
  for (std::uint32_t next = 0; const letter& each : step.mail) {
    const auto& [head, share] = share_in(each);
    first_node[head] = std::exchange(next, next + share.size());
  }
  level whole;
  for (const letter& each : step.mail) {
    const level& share = share_in(each).second;
    whole.append(share, [&share, &first_node, first = whole.size()](std::uint32_t node) {
      if (node < share.size()) return first + node;
      const node_name ghost = share.ghosts[node - share.size()];
      return first_node[ghost.head] + ghost.node;
    });
  }
  if (is_coarsest) {
    sketch(whole, step.random);
  } else if (!lay_flat(whole, step.random)) {
    return;
  }
  for (const letter& each : step.mail) {
    const auto& [head, share] = share_in(each);
    const auto first = whole.spots.begin() + first_node[head];
    step.to_send.emplace_back(head, std::vector<spot>(first, first + share.size()));
  }
}

void relax_alone(level& whole, bool grips) {
  relaxation motion = relaxation::of(whole, grips);
  for (bool goes_on = true; goes_on;) goes_on = motion.advance(whole, motion.own, {});
}

}  // namespace

spot part::spot_of(std::uint32_t node) const {
  if (levels.empty() || levels.back().spots.empty()) return nowhere;
  for (const level& fine : std::span{levels}.first(levels.size() - 1))
    node = fine.lineages[node].cluster;
  return levels.back().spots[node];
}

part::stage part::next_stage(turn& step) {
  level& top = levels.back();
  switch (now) {
    case stage::judging: {
      const totals& whole = step.posted.whole;
      is_coarsest = is_coarse_enough(whole, std::exchange(nodes_before, whole.nodes));
      if (!is_coarsest && !is_worth_a_try(whole)) return begin_coarsening(step);
      step.to_send.emplace_back(step.leader, by_head<level>{{step.head, top}});
      return stage::sketching;
    }

    case stage::contracting:
      see(top, top.lineages, step);
      levels.push_back(contract(top));
      step.to_post.whole = totals::of(levels.back());
      return stage::judging;

    case stage::sketching:
      if (step.head == step.leader) sketch_for_all(step, is_coarsest);
      return stage::awaiting_sketch;

    case stage::awaiting_sketch:
      if (step.mail.empty()) return begin_coarsening(step);
      top.spots = std::get<std::vector<spot>>(step.mail.front().get());
      return begin_relaxing(step);

    case stage::relaxing: {
      see(top, top.spots, step);
      std::vector<const mass_tree*> foreign;
      for (const auto& [head, tree] : step.posted.trees) {
        if (head != step.head) foreign.push_back(&tree);
      }
      const bool goes_on = motion.advance(top, step.posted.whole, foreign);
      show_spots(step);
      return goes_on ? stage::relaxing : stage::unfolding;
    }

    case stage::unfolding:
      see(top, top.spots, step);
      motion = {};
      if (levels.size() == 1) break;
      unfold(levels[levels.size() - 2], top, step.random);
      levels.pop_back();
      return begin_relaxing(step);

    case stage::drawn:
      break;
  }
  return stage::drawn;
}

part::stage part::begin_coarsening(turn& step) {
  level& top = levels.back();
  cluster(top, step.random);
  show(top, top.lineages, step);
  return stage::contracting;
}

part::stage part::begin_relaxing(turn& step) {
  motion = relaxation::of(levels.back(), levels.size() == 1 && is_coarsest);
  show_spots(step);
  return stage::relaxing;
}

void part::show_spots(turn& step) const {
  const level& top = levels.back();
  show(top, top.spots, step);
  step.to_post = {motion.own, {{step.head, motion.summary(top)}}};
}

bool draw_alone(level& whole, chance& random, std::uint64_t nodes_before) {
  const totals sums = totals::of(whole);
  bool lies_flat = false;
  if (is_coarse_enough(sums, nodes_before)) {
    sketch(whole, random);
  } else if (is_worth_a_try(sums) && lay_flat(whole, random)) {
    lies_flat = true;
  } else {
    cluster(whole, random);
    level coarse = contract(whole);
    lies_flat = draw_alone(coarse, random, whole.size());
    unfold(whole, coarse, random);
  }
  if (whole.size() > 2) relax_alone(whole, nodes_before == 0 && !lies_flat);
  return lies_flat;
}

}  // namespace examples::drawing
