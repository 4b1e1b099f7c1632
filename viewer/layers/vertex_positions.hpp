#pragma once

#include <cstdint>

#include "throng/engine/looks.hpp"
#include "throng/viewer/layers/samples.hpp"
#include "throng/worlds/graphs/graph_world.hpp"

namespace throng::view {

/// Where the vertices are drawn. Without a rule each shard gets a square, and since the partition
/// keeps neighbors near each other in order, a curve through it keeps many edges short.
class vertex_positions {
public:
  vertex_positions(const detail::graph_world& graph, const detail::looks& rules);

  /// Whether the model has a rule for them, or fields that serve as one.
  bool are_given() const { return static_cast<bool>(rule_); }
  vec2 of(const detail::shard& home, detail::slot_id slot) const;
  /// Of the shard with that number, unless positions are given.
  box square_of(std::uint64_t number) const;

private:
  std::uint64_t shard_count_;
  detail::position_rule rule_;
};

}  // namespace throng::view
