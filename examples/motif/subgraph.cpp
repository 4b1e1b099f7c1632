#include "examples/motif/subgraph.hpp"

#include <algorithm>

using namespace throng;

namespace examples {
namespace {

/// What an edge of a member adds to the mask of its far end.
unsigned mask_bits(motif_shape shape, unsigned member, direction ways) {
  return (shape.width == 1 ? 1 : static_cast<unsigned>(ways)) << (shape.width * member);
}

}  // namespace

subgraph subgraph::of(motif_shape shape, vertex_ref root, edges its_edges) {
  subgraph made{root, 1};
  made.around.reserve(its_edges.size());
  for (const auto [to, ways] : its_edges) {
    if (to > root) made.around.push_back({to, std::uint8_t(mask_bits(shape, 0, ways)), true});
  }
  return made;
}

subgraph subgraph::with(motif_shape shape, std::size_t branch, edges its_edges) const {
  subgraph grown{root, std::uint16_t(size + 1),
                 std::uint16_t(code | around[branch].mask << shape.shift_of(size))};
  grown.around.resize(around.size() + its_edges.size());
  auto next = grown.around.begin();
  std::size_t nth = 0;
  const auto keep = [&](unsigned bits) {
    *next++ = {around[nth].at, std::uint8_t(around[nth].mask | bits),
               around[nth].is_open && nth > branch};
    ++nth;
  };
  for (const auto [to, ways] : its_edges) {
    if (to <= root) continue;
    while (nth != around.size() && around[nth].at < to) keep(0);
    if (nth != around.size() && around[nth].at == to) {
      keep(mask_bits(shape, size, ways));
    } else {
      *next++ = {to, std::uint8_t(mask_bits(shape, size, ways)), true};
    }
  }
  while (nth != around.size()) keep(0);
  grown.around.erase(next, grown.around.end());
  return grown;
}

last_levels::last_levels(motif_shape shape, const subgraph& found, std::size_t first)
    : shape_(shape), found_(found) {
  for (const subgraph::neighbor& each : std::span{found.around}.subspan(first)) {
    open_[each.mask] += each.is_open ? 1 : 0;
  }
}

void last_levels::count(std::size_t branch, subgraph::edges its_edges,
                        std::span<std::int64_t> by_code) {
  const std::span around{found_.around};
  const unsigned size = found_.size;
  const unsigned shift = shape_.shift_of(size + 1);
  std::int64_t* const counts = &by_code[found_.code | around[branch].mask << shape_.shift_of(size)];

  // All later branches are first counted as if they had no edge with this one.
  --open_[around[branch].mask];
  for (unsigned mask = 1; mask != 1U << (shape_.width * size); ++mask) {
    counts[mask << shift] += open_[mask];
  }
  auto known = around.begin();
  for (const auto [to, ways] : its_edges) {
    if (to <= found_.root) continue;
    const unsigned bits = mask_bits(shape_, size, ways);
    if (around.size() > 32 * its_edges.size()) {
      known = std::ranges::lower_bound(known, around.end(), to, {}, &subgraph::neighbor::at);
    }
    while (known != around.end() && known->at < to) ++known;
    if (known == around.end() || known->at != to) {
      ++counts[bits << shift];
    } else if (known->is_open && to > around[branch].at) {
      --counts[known->mask << shift];
      ++counts[(known->mask | bits) << shift];
    }
  }
}

}  // namespace examples
