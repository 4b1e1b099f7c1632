#include "throng/worlds/survey.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail {

template <class Position>
void survey<Position>::clear() {
  for (entry& each : entries) {
    if (std::exchange(each.is_followed, false)) each.indexes.clear();
  }
  if (counts_.is_built()) counts_.clear();
  tallies.clear();
}

template <class Position>
auto survey<Position>::build_tally(entry& of, trait_reader<Position> trait, inhabitant_ref asker)
    -> const tally_board<Position>&
  requires on_grid<Position>
{
  return tallies.build(*follow(of).agents, bounds, trait, asker);
}

template <class Position>
auto survey<Position>::build_index(index& made, entry& of, const terrain<Position>& land,
                                   double radius) -> const index& requires(!on_grid<Position>) {
  const Position& sides = land.whole().high;
  made.build(*of.agents, {sides, bounds.high - bounds.low, radius, of.agents->size()}, sides,
             land.wraps());
  return made;
}

template <class Position>
void survey<Position>::build_counts() {
  if constexpr (on_grid<Position>) {
    std::size_t population = 0;
    for (const entry& each : entries) population += each.agents->size();
    counts_.start(bounds.cell_count(), population);
    for (const entry& each : entries) {
      each.agents->targets = nullptr;
      each.agents->for_each_living(
          [this, box = bounds](agent_index, const Position& at) { counts_.add(box.cell_of(at)); });
    }
  }
}

template <class Position>
void survey<Position>::recount([[maybe_unused]] const Position* from,
                               [[maybe_unused]] const Position* to) {
  if constexpr (on_grid<Position>) {
    if (!counts_.is_built()) return;
    if (from != nullptr) counts_.subtract(bounds.cell_of(*from));
    if (to != nullptr) counts_.add(bounds.cell_of(*to));
  }
}

template <class Position>
void survey<Position>::prefetch(const crowd<Position>& agents, std::span<const agent_index> some,
                                int rows, std::size_t place_size)
  requires on_grid<Position>
{
  const auto fetch = [&](const void* cells, std::size_t cell_size, int around) {
    const std::int64_t last = bounds.cell_count() - 1;
    const std::int64_t width = bounds.side(0);
    for (const agent_index agent : some) {
      const std::int64_t center = bounds.cell_of(agents.positions[agent]);
      for (int row = -around; row <= around; ++row) {
        const auto cell =
            static_cast<std::size_t>(std::clamp<std::int64_t>(center + row * width, 0, last));
        __builtin_prefetch(static_cast<const std::byte*>(cells) + cell * cell_size);
      }
    }
  };
  asm volatile("");  // GCC would find that this function has no effect, and never call it.
  // A place without fields is never read, and one of a byte is likely to be in the cache.
  if (place_size > 1) fetch(places, place_size, rows);
  if (counts_.is_built()) fetch(counts_.data(), sizeof(std::uint32_t), 0);
  for (const auto& board : tallies.boards()) fetch(board.marks(), sizeof(std::uint64_t), rows);
  for (entry& each : entries) {
    for (const index& lists : each.indexes) fetch(lists.heads(), sizeof(std::uint32_t), rows);
  }
}

template <class Position>
void survey<Position>::note_added(const crowd<Position>& agents, agent_index agent) {
  recount(nullptr, &agents.positions[agent]);
  for (index& each : entries[agents.number].indexes) each.add(agent, agents.positions[agent]);
  tallies.note_added(agents, agent);
}

template <class Position>
void survey<Position>::note_moved(const crowd<Position>& agents, agent_index agent,
                                  const Position& to) {
  recount(&agents.positions[agent], &to);
  for (index& each : entries[agents.number].indexes) each.move(agent, to);
  tallies.note_moved(agents, agent, to);
}

template <class Position>
void survey<Position>::note_removed(const crowd<Position>& agents, agent_index agent) {
  recount(&agents.positions[agent], nullptr);
  for (index& each : entries[agents.number].indexes) each.erase(agent);
  tallies.note_removed(agents, agent);
}

THRONG_FOR_ALL_POSITIONS(survey)

}  // namespace throng::detail
