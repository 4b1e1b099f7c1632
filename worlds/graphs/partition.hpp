#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/worlds/graphs/refs.hpp"

namespace throng::detail {

/// Which vertices share a shard.
struct partition {
  /// The vertices' numbers in their source, shard by shard.
  std::vector<std::uint32_t> order;
  /// Where each shard starts in `order`, and then where the last ends.
  std::vector<std::uint32_t> first;

  std::size_t shard_count() const { return first.size() - 1; }
  /// Puts empty shards between the others, evenly, so that spaces still get equal shares.
  void pad_to(std::size_t count);
  std::span<const std::uint32_t> members(std::size_t shard) const {
    return std::span{order}.subspan(first[shard], first[shard + 1] - first[shard]);
  }
};

/// Cuts a graph into shards of equal load, with few edges between them. It sees each edge once and
/// keeps a few for each vertex, and its result depends on nothing else.
///
/// Clusters join the neighbor that they have most edges to, level by level. Listing them as they
/// are nested puts the vertices in an order in which any stretch is a compact part of the graph.
/// So that order is cut into shards, and shards that are dealt out in stretches keep together too.
class partitioner {
public:
  partitioner(std::uint32_t vertices, std::uint64_t edges);

  void see(std::uint32_t from, std::uint32_t to);
  std::span<const std::uint32_t> degrees() const { return degrees_; }
  /// `per_shard` may be 0, to suit the size of the graph.
  partition finish(std::uint64_t per_shard) &&;

  struct pair {
    std::uint32_t one;
    std::uint32_t other;
  };

private:
  std::vector<std::uint32_t> degrees_;
  std::vector<pair> sample_;
  /// An edge is kept if its lot is no higher.
  std::uint64_t last_lot_;
  std::uint64_t seen_ = 0;
};

}  // namespace throng::detail
