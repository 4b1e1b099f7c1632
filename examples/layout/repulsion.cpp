#include "examples/layout/repulsion.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace examples::drawing {
namespace {

/// So many neighbors walk a tree together, and fill the lanes of vector instructions.
constexpr std::size_t squad_size = 16;

/// Where nodes are halved. No squad is torn apart.
std::size_t half_of(std::size_t count) {
  return count <= squad_size ? count / 2 : (count / squad_size + 1) / 2 * squad_size;
}

/// The least and the greatest coordinates.
std::pair<spot, spot> corners(const level& nodes, std::span<const std::uint32_t> some) {
  spot low = nodes.spots[some.front()];
  spot high = low;
  for (const std::uint32_t node : some) {
    const spot at = nodes.spots[node];
    low = {std::min(low.x, at.x), std::min(low.y, at.y)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  return {low, high};
}

void halve(const level& nodes, std::span<std::uint32_t> some) {
  if (some.size() <= 2) return;
  const auto [low, high] = corners(nodes, some);
  const auto axis = high.x - low.x > high.y - low.y ? &spot::x : &spot::y;
  // A full sort without ties, since libraries differ in what `nth_element` leaves.
  std::ranges::sort(some, {},
                    [&](std::uint32_t node) { return std::pair{nodes.spots[node].*axis, node}; });
  halve(nodes, some.first(half_of(some.size())));
  halve(nodes, some.subspan(half_of(some.size())));
}

cell grow(mass_tree& tree, const level& nodes, std::span<const std::uint32_t> some, grain finest) {
  const std::size_t own = tree.size();
  cell made{nodes.spots[some.front()], nodes.masses[some.front()]};
  tree.emplace_back();
  if (some.size() > 1) {
    const cell one = grow(tree, nodes, some.first(half_of(some.size())), finest);
    const cell other = grow(tree, nodes, some.subspan(half_of(some.size())), finest);
    const float share = other.mass / (one.mass + other.mass);
    const spot apart = other.center - one.center;
    // The disc has the same moment of inertia as the two.
    made = {one.center + apart * share, one.mass + other.mass,
            (1 - share) * (one.squared_radius + 2 * share * dot(apart, apart)) +
                share * other.squared_radius};
    if (some.size() <= finest.nodes || 4 * made.squared_radius <= finest.blur * finest.blur) {
      tree.resize(own + 1);
    }
    made.descendants = static_cast<std::uint32_t>(tree.size() - own - 1);
  }
  return tree[own] = made;
}

/// One over the cube of a distance, to within a tenth. The bits of a float are close to its
/// logarithm, and this is much faster than a root and a division.
float inverse_cube(float squared_distance) {
  constexpr auto one = std::bit_cast<std::uint32_t>(1.0F);
  const auto bits = std::bit_cast<std::uint32_t>(squared_distance);
  return std::bit_cast<float>(one + one / 2 * 3 - bits - bits / 2);
}

struct squad {
  using lanes = std::array<float, squad_size>;

  spot low;
  spot high;
  float squared_blur;
  lanes x = {};
  lanes y = {};
  lanes push_x = {};
  lanes push_y = {};
  lanes virial = {};

  bool is_near(const cell& source) const {
    const auto [at_x, at_y] = source.center;
    const spot gap{at_x - std::min(std::max(at_x, low.x), high.x),
                   at_y - std::min(std::max(at_y, low.y), high.y)};
    return dot(gap, gap) < 2 * source.squared_radius;
  }

  void feel(const cell source) {
    const float core = source.squared_radius + squared_blur;
#pragma GCC unroll 1  // Unrolled, it would not be vectorized.
    for (std::size_t lane = 0; lane != squad_size; ++lane) {
      const float dx = x[lane] - source.center.x;
      const float dy = y[lane] - source.center.y;
      const float squared = dx * dx + dy * dy;
      const float force = source.mass * inverse_cube(squared > core ? squared : core);
      virial[lane] += squared * force;
      push_x[lane] += dx * force;
      push_y[lane] += dy * force;
    }
  }

  void feel(const mass_tree& tree) {
    for (auto source = tree.begin(); source != tree.end(); ++source) {
      if (source->descendants != 0 && is_near(*source)) continue;
      feel(*source);
      source += source->descendants;
    }
  }
};

}  // namespace

std::vector<std::uint32_t> spatial_order(const level& nodes) {
  std::vector<std::uint32_t> order(nodes.size());
  std::iota(order.begin(), order.end(), 0);
  halve(nodes, order);
  return order;
}

mass_tree weigh(const level& nodes, std::span<const std::uint32_t> order, grain finest) {
  mass_tree tree;
  grow(tree, nodes, order, finest);
  return tree;
}

repulsion repel(const level& nodes, std::span<const std::uint32_t> order,
                std::span<const mass_tree* const> foreign, float blur) {
  const mass_tree own = weigh(nodes, order, {.blur = blur});
  repulsion found{std::vector<spot>(nodes.size())};
  for (std::size_t first = 0; first < order.size(); first += squad_size) {
    const auto members = order.subspan(first, std::min(squad_size, order.size() - first));
    const auto [low, high] = corners(nodes, members);
    squad all{low, high, blur * blur};
    for (std::size_t lane = 0; lane != members.size(); ++lane) {
      all.x[lane] = nodes.spots[members[lane]].x;
      all.y[lane] = nodes.spots[members[lane]].y;
    }
    all.feel(own);
    for (const mass_tree* each : foreign) all.feel(*each);
    for (std::size_t lane = 0; lane != members.size(); ++lane) {
      const float mass = nodes.masses[members[lane]];
      found.pushes[members[lane]] = spot{all.push_x[lane], all.push_y[lane]} * mass;
      found.virial += all.virial[lane] * mass;
    }
  }
  return found;
}

}  // namespace examples::drawing
