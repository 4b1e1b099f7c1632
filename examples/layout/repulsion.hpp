#pragma once

#include "examples/layout/level.hpp"

namespace examples::drawing {

/// Some nodes, as they seem from afar: a disc of even density.
struct cell {
  spot center = {};
  float mass = 0;
  float squared_radius = 0;
  /// How many cells it is cut into, at all depths.
  std::uint32_t descendants = 0;
  THRONG_STATE(cell, center, mass, squared_radius, descendants)
};

/// A tree for Barnes and Hut's method. Each cell is followed by its descendants.
using mass_tree = std::vector<cell>;

/// A level's own nodes, halved again and again across their longer side.
std::vector<std::uint32_t> spatial_order(const level& nodes);

/// A cell is not cut if it is fine enough by either measure.
struct grain {
  std::uint32_t nodes = 1;
  /// One that is small beside the blur acts as a whole, however crowded it is.
  float blur = 0;
};

/// The tree of those halves. The order may be somewhat out of date.
mass_tree weigh(const level& nodes, std::span<const std::uint32_t> order, grain finest);

struct repulsion {
  /// On each own node.
  std::vector<spot> pushes;
  /// The sum of force times distance: how hard the drawing tries to grow.
  double virial = 0;
};

/// How own nodes are pushed by each other and by the `foreign` trees: with the product of their
/// masses over their squared distance, fading again within `blur`.
repulsion repel(const level& nodes, std::span<const std::uint32_t> order,
                std::span<const mass_tree* const> foreign, float blur);

}  // namespace examples::drawing
