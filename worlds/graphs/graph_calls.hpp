#pragma once

#include <cstdint>
#include <utility>

#include "throng/worlds/graphs/graph_world.hpp"
#include "throng/worlds/graphs/vertex.hpp"
#include "throng/worlds/readings.hpp"

// What the handles of a graph and of its agents have in common.
namespace throng::detail {

template <class Actor>
void for_each_in(const shard& home, [[maybe_unused]] std::uint32_t flock, const auto& visit) {
  if constexpr (vertex_type<Actor>) {
    const std::uint64_t first = address_of(home.whole.block_of_tile(home.number), 0).bits;
    for (slot_id slot = 0; slot != home.size(); ++slot) {
      if (home.is_gone(slot)) continue;
      visit(static_cast<const Actor*>(home.vertices)[slot], home.label(slot), first + slot);
    }
  } else {
    const auto& agents = static_cast<const flock_of<Actor>&>(*home.flocks[flock]);
    for (std::size_t nth = 0; nth != agents.ids.size(); ++nth) {
      visit(agents.fields[nth], home.label(agents.slots[nth]), agents.ids[nth]);
    }
  }
}

template <class Actor>
std::uint64_t count_in(const shard& home, std::uint32_t flock) {
  return vertex_type<Actor> ? home.living_places() : home.flocks[flock]->ids.size();
}

/// Calls `run(on_shard, arguments...)`. There, `on_shard(desk, work)` calls `work` with the shard's
/// aggregator if the call has one.
void with_aggregate(const graph_world& /*whole*/, const auto& run, const auto&... arguments) {
  run([](desk&, const auto& work) { work(); }, arguments...);
}

template <class Combiner>
auto with_aggregate(const graph_world& whole, const auto& run,
                    const aggregate_tag<Combiner>& /*tag*/, const auto&... arguments) {
  using value = typename Combiner::value_type;
  by_tile<value> parts(whole.tile_count());
  run(
      [&](desk& at, const auto& work) {
        value part = Combiner::identity();
        work(aggregator<Combiner>{part});
        parts[at.home->number] = std::move(part);
      },
      arguments...);
  value total = Combiner::identity();
  if (whole.is_hollow()) return total;
  whole.share(parts);
  for (const auto& part : parts) {
    if (part) Combiner::add(total, *part);
  }
  return total;
}

}  // namespace throng::detail
