#pragma once

#include "examples/layout/level.hpp"
#include "examples/layout/repulsion.hpp"

namespace examples::drawing {

/// Sums over one level of a component, or over a block's share of that.
struct totals {
  std::uint64_t nodes = 0;
  /// From both ends.
  std::uint64_t links = 0;
  /// Those that the links stand for, and the hops along them.
  double edges = 0;
  double hops = 0;
  /// As last found, if it has been.
  double virial = 0;
  THRONG_STATE(totals, nodes, links, edges, hops, virial)

  static totals of(const level& share);
  void operator+=(const totals& more);
};

/// Forces at work on one level. As for Fruchterman and Reingold, links pull with the square of
/// their length. Nodes repel with the inverse square of their distance, which crowds the rim less
/// than their law does. Short links may also *grip*: where layers of a drawing
/// overlap, that keeps neighbors nearer than strangers.
struct relaxation {
  totals own = {};
  bool grips = false;
  std::uint32_t round = 0;
  std::vector<std::uint32_t> order = {};
  std::vector<spot> pushes = {};
  std::vector<spot> velocities = {};
  THRONG_STATE(relaxation, own, grips, round, order, pushes, velocities)

  /// The grip is for the finest level of a component that does not lie flat.
  static relaxation of(const level& nodes, bool grips);

  /// What the rest of the component needs to know of these nodes for the next round.
  mass_tree summary(const level& nodes) const;

  /// Moves the own nodes once, and tells whether more rounds are to come. `foreign` holds the
  /// summaries of the rest.
  bool advance(level& nodes, const totals& whole, std::span<const mass_tree* const> foreign);

private:
  void move(level& nodes, float strength, float grip, float heat);
};

}  // namespace examples::drawing
