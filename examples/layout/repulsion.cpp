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

/// A box around the bodies that feel a tree.
struct region {
  spot low;
  spot high;

  region(std::span<const cell> bodies, std::span<const std::uint32_t> some)
      : low(bodies[some.front()].center), high(low) {
    for (const std::uint32_t body : some) {
      const spot at = bodies[body].center;
      low = {std::min(low.x, at.x), std::min(low.y, at.y)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
  }

  bool is_near(const cell& source) const {
    const auto [x, y] = source.center;
    const spot gap{x - std::min(std::max(x, low.x), high.x),
                   y - std::min(std::max(y, low.y), high.y)};
    return dot(gap, gap) < 2 * source.squared_radius;
  }

  /// Meets all of a tree's mass, in cells that are small for their distance.
  void walk(const mass_tree& tree, const auto& meet) const {
    for (auto source = tree.begin(); source != tree.end(); ++source) {
      if (source->descendants != 0 && is_near(*source)) continue;
      meet(*source);
      source += source->descendants;
    }
  }
};

std::vector<cell> bodies_of(const level& nodes) {
  std::vector<cell> bodies(nodes.size());
  for (std::uint32_t node = 0; node != nodes.size(); ++node) {
    bodies[node] = {nodes.spots[node], nodes.masses[node]};
  }
  return bodies;
}

void halve(std::span<const cell> bodies, std::span<std::uint32_t> some) {
  if (some.size() == 1) return;
  const auto [low, high] = region{bodies, some};
  const auto axis = high.x - low.x > high.y - low.y ? &spot::x : &spot::y;
  const auto lower = some.first(half_of(some.size()));
  // With no ties and down to single bodies, every library comes to the same order.
  std::ranges::nth_element(some, some.begin() + std::ssize(lower), {}, [&](std::uint32_t body) {
    return std::pair{bodies[body].center.*axis, body};
  });
  halve(bodies, lower);
  halve(bodies, some.subspan(lower.size()));
}

std::vector<std::uint32_t> order_of(std::span<const cell> bodies) {
  std::vector<std::uint32_t> order(bodies.size());
  std::iota(order.begin(), order.end(), 0);
  halve(bodies, order);
  return order;
}

cell grow(mass_tree& tree, std::span<const cell> bodies, std::span<const std::uint32_t> some,
          grain finest) {
  const std::size_t own = tree.size();
  cell made = bodies[some.front()];
  tree.emplace_back();
  if (some.size() > 1) {
    const cell one = grow(tree, bodies, some.first(half_of(some.size())), finest);
    const cell other = grow(tree, bodies, some.subspan(half_of(some.size())), finest);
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

  lanes x = {};
  lanes y = {};
  lanes push_x = {};
  lanes push_y = {};
  lanes virial = {};

  void feel(const cell source, float blur) {
    const float core = source.squared_radius + blur * blur;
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
};

}  // namespace

std::vector<std::uint32_t> spatial_order(const level& nodes) { return order_of(bodies_of(nodes)); }

mass_tree weigh(const level& nodes, std::span<const std::uint32_t> order, grain finest) {
  mass_tree tree;
  grow(tree, bodies_of(nodes), order, finest);
  return tree;
}

repulsion repel(const level& nodes, std::span<const std::uint32_t> order,
                std::span<const mass_tree* const> foreign, float blur) {
  const std::vector<cell> bodies = bodies_of(nodes);
  mass_tree trees;
  grow(trees, bodies, order, {.blur = blur});

  // Foreign mass is merged into one tree, or a squad would have to walk that of every block.
  const region ours{bodies, order};
  std::vector<cell> abroad;
  for (const mass_tree* each : foreign) {
    ours.walk(*each, [&](const cell& source) {
      abroad.push_back({source.center, source.mass, source.squared_radius});
    });
  }
  if (!abroad.empty()) grow(trees, abroad, order_of(abroad), {.blur = blur});

  repulsion found{std::vector<spot>(nodes.size())};
  for (std::size_t first = 0; first < order.size(); first += squad_size) {
    const auto members = order.subspan(first, std::min(squad_size, order.size() - first));
    squad all;
    for (std::size_t lane = 0; lane != members.size(); ++lane) {
      all.x[lane] = nodes.spots[members[lane]].x;
      all.y[lane] = nodes.spots[members[lane]].y;
    }
    region{bodies, members}.walk(trees, [&](const cell& source) { all.feel(source, blur); });
    for (std::size_t lane = 0; lane != members.size(); ++lane) {
      const float mass = nodes.masses[members[lane]];
      found.pushes[members[lane]] = spot{all.push_x[lane], all.push_y[lane]} * mass;
      found.virial += all.virial[lane] * mass;
    }
  }
  return found;
}

}  // namespace examples::drawing
