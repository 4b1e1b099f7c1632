#include "throng/worlds/graphs/routes.hpp"

#include <algorithm>

#include "throng/actors/damage.hpp"
#include "throng/worlds/graphs/counting_sort.hpp"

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

routes::routes(const adjacency& out, const adjacency& in, shard_number own, std::size_t shards)
    : own_(own),
      readers_(partners_in(out, shards)),
      senders_(&in == &out ? readers_ : partners_in(in, shards)),
      links_(in.others.size()) {
  std::vector<std::size_t> next(shards);
  std::size_t end = 0;
  for (partner& sender : senders_) {
    next[sender.shard] = end;
    sender.edges = end += sender.edges;
  }
  for (slot_id slot = 0; slot + 1 != in.first.size(); ++slot) {
    for (const vertex_ref other : in.of(slot)) {
      if (shard_of(other) == own) continue;
      links_[next[shard_of(other)]++] = {slot_of(other), static_cast<short_slot>(slot)};
    }
    // Edges within the shard are most, and can be listed as `tune` would leave them.
    for (const vertex_ref other : out.of(slot)) {
      if (shard_of(other) == own)
        links_[next[own]++] = {static_cast<short_slot>(slot), slot_of(other)};
    }
  }
  for (auto first = links_.begin(); const partner& sender : senders_) {
    const auto last = links_.begin() + static_cast<std::ptrdiff_t>(sender.edges);
    short_slot greatest = 0;  // Unlike max_element, this is vectorized.
    for (; first != last; ++first) greatest = std::max(greatest, first->from);
    last_senders_.push_back(greatest);
  }
}

std::span<const routes::link> routes::from(shard_number sender, slot_id vertices) {
  constexpr std::size_t rounds_before_tuning = 4;
  if (!is_tuned_ && links_read_ >= rounds_before_tuning * links_.size()) tune();
  const auto found = std::ranges::lower_bound(senders_, sender, {}, &partner::shard);
  require_intact(found != senders_.end() && found->shard == sender &&
                 last_senders_[static_cast<std::size_t>(found - senders_.begin())] < vertices);
  const std::size_t start = found == senders_.begin() ? 0 : found[-1].edges;
  links_read_ += found->edges - start;
  return std::span{links_}.subspan(start, found->edges - start);
}

void routes::tune() {
  constexpr std::size_t digits = 256;
  is_tuned_ = true;
  std::vector<link> some;
  std::vector<link> spare;
  for (auto first = links_.begin(); const partner& sender : senders_) {
    const auto last = links_.begin() + static_cast<std::ptrdiff_t>(sender.edges);
    if (sender.shard == own_) {
      first = last;
      continue;
    }
    some.assign(first, last);
    counting_sort(some, spare, digits, [](link each) { return each.from % digits; });
    counting_sort(some, spare, slot_limit / digits, [](link each) { return each.from / digits; });
    first = std::ranges::copy(some, first).out;
  }
}

}  // namespace throng::detail
