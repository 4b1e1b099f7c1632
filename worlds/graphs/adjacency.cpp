#include "throng/worlds/graphs/adjacency.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail {

void adjacency::apply(std::vector<edge_change> changes, std::size_t value_size,
                      bool are_directions) {
  if (changes.empty()) return;
  const auto edge_of = [](const edge_change& change) {
    return std::pair{change.slot, change.other};
  };
  std::ranges::stable_sort(changes, {}, edge_of);

  adjacency next;
  next.first.reserve(first.size());
  next.others.reserve(others.size() + changes.size());
  next.values.reserve(values.size() + changes.size() * value_size);
  std::size_t copied = 0;
  // Keeps the old edges up to `end`, and closes the lists of the vertices before `slot`.
  const auto keep = [&](std::size_t end, std::size_t slot) {
    const auto gained = static_cast<std::uint32_t>(next.others.size() - copied);
    while (next.first.size() <= slot) next.first.push_back(first[next.first.size()] + gained);
    next.others.insert(next.others.end(), others.data() + copied, others.data() + end);
    next.values.insert(next.values.end(), values.data() + copied * value_size,
                       values.data() + end * value_size);
    copied = end;
  };

  for (auto change = changes.begin(); change != changes.end();) {
    const auto [slot, other] = edge_of(*change);
    const auto known = of(slot);
    const auto place = std::ranges::lower_bound(known, other);
    keep(first[slot] + static_cast<std::size_t>(place - known.begin()), slot);
    const bool existed = place != known.end() && *place == other;
    std::byte ways = existed && are_directions ? values[copied] : std::byte{0};
    copied += existed ? 1 : 0;

    const std::byte* value = nullptr;
    for (; change != changes.end() && edge_of(*change) == std::pair{slot, other}; ++change) {
      value = change->value;
      if (!are_directions) continue;
      ways = value != nullptr ? (ways | *value) & ~(*value >> 2) & std::byte{3} : std::byte{0};
      value = ways != std::byte{0} ? &ways : nullptr;
    }
    if (value == nullptr) continue;
    next.others.push_back(other);
    next.values.insert(next.values.end(), value, value + value_size);
  }
  keep(others.size(), first.size() - 1);
  *this = std::move(next);
}

std::uint64_t adjacency::footprint() const {
  return first.size() * sizeof(std::uint32_t) + others.size() * sizeof(vertex_ref) + values.size();
}

}  // namespace throng::detail
