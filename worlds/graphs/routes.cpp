#include "throng/worlds/graphs/routes.hpp"

#include <algorithm>
#include <numeric>

namespace throng::detail {
namespace {

std::vector<routes::partner> partners_in(const adjacency& edges, std::size_t shards) {
  std::vector<std::uint32_t> counts(shards);
  for (const vertex_ref other : edges.others) ++counts[shard_of(other)];
  std::vector<routes::partner> partners;
  for (shard_number shard = 0; shard != shards; ++shard) {
    if (counts[shard] != 0) partners.push_back({shard, counts[shard]});
  }
  return partners;
}

}  // namespace

routes::routes(const adjacency& out, const adjacency& in, std::size_t shards)
    : readers_(partners_in(out, shards)),
      senders_(&in == &out ? readers_ : partners_in(in, shards)),
      links_(in.others.size()) {
  // Two passes of a counting sort: by the sender's slot, and then by its shard.
  struct incoming {
    vertex_ref from;
    short_slot to;
  };
  std::vector<std::uint32_t> next(slot_limit);
  for (const vertex_ref other : in.others) ++next[slot_of(other)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  std::vector<incoming> by_slot(links_.size());
  for (slot_id slot = 0; slot + 1 != in.first.size(); ++slot) {
    for (const vertex_ref other : in.of(slot)) {
      by_slot[next[slot_of(other)]++] = {other, static_cast<short_slot>(slot)};
    }
  }

  next.resize(std::max<std::size_t>(shards, next.size()));
  std::size_t end = 0;
  for (partner& sender : senders_) {
    next[sender.shard] = static_cast<std::uint32_t>(end);
    sender.edges = end += sender.edges;
  }
  for (const auto [from, to] : by_slot) links_[next[shard_of(from)]++] = {slot_of(from), to};
}

std::span<const routes::link> routes::from(shard_number sender) const {
  const auto found = std::ranges::lower_bound(senders_, sender, {}, &partner::shard);
  const std::size_t start = found == senders_.begin() ? 0 : found[-1].edges;
  return std::span{links_}.subspan(start, found->edges - start);
}

}  // namespace throng::detail
