#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/worlds/graphs/adjacency.hpp"

namespace throng::detail {

/// A shard's edges as bulletins travel them. It is an index, and no part of the shard's image.
class routes {
public:
  struct link {
    short_slot from;
    short_slot to;
  };

  /// A shard that edges lead to or come from, and how many do.
  struct partner {
    shard_number shard;
    std::size_t edges;
  };

  routes(const adjacency& out, const adjacency& in, shard_number own, std::size_t shards);

  std::span<const partner> readers() const { return readers_; }
  /// The edges that come from one shard. Those to one vertex are in the order of their senders.
  /// Throws `damaged_bytes` unless all start at the first so many vertices.
  std::span<const link> from(shard_number sender, slot_id vertices);
  /// Sorts each shard's edges by their senders, so that none waits for the one before it. That is
  /// only worth it for routes that last, so `from` does it after a few rounds.
  void tune();
  std::uint64_t footprint() const { return links_.size() * sizeof(link); }

private:
  shard_number own_;
  std::vector<partner> readers_;
  /// With the edges counted up from the first.
  std::vector<partner> senders_;
  /// For each of those, the last of its slots that an edge starts at.
  std::vector<short_slot> last_senders_;
  std::vector<link> links_;
  std::size_t links_read_ = 0;
  bool is_tuned_ = false;
};

}  // namespace throng::detail
