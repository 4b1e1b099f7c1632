#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "throng/worlds/buckets.hpp"
#include "throng/worlds/occupancy.hpp"
#include "throng/worlds/reused.hpp"
#include "throng/worlds/tally_keeper.hpp"
#include "throng/worlds/terrain.hpp"

namespace throng::detail {

/// Places and agents in an area, and what has been worked out about who is where. An index is built
/// when a handler first asks and lasts until the call ends, so a model pays only for the questions
/// that it puts.
template <class Position>
class survey {
public:
  using index = std::conditional_t<on_grid<Position>, occupancy<Position>, buckets<Position>>;

  struct entry {
    const species<Position>* kind = nullptr;
    crowd<Position>* agents = nullptr;
    /// One on a grid; in continuous space, one for each order of radius that has been asked for.
    reused<index> indexes = {};
    bool is_followed = false;
  };

  area<Position> bounds;
  const void* places = nullptr;
  /// By the number of the crowd.
  std::vector<entry> entries;
  tally_keeper<Position> tallies;

  void clear();

  const index& index_of(entry& of)
    requires on_grid<Position>
  {
    if (of.indexes.empty()) [[unlikely]] {
      follow(of).indexes.add().build(*of.agents, bounds);
    }
    return *of.indexes.begin();
  }

  const index& index_of(entry& of, const terrain<Position>& land, double radius)
    requires(!on_grid<Position>)
  {
    for (index& each : of.indexes) {
      if (radius > 2 * each.radius() || each.radius() > 4 * radius) continue;
      return each.is_outgrown() ? build_index(each, of, land, radius) : each;
    }
    return build_index(follow(of).indexes.add(), of, land, radius);
  }

  /// `asker` is the running handler's agent, unless this is a picture.
  const tally_board<Position>& tally_of(entry& of, trait_reader<Position> trait,
                                        inhabitant_ref asker)
    requires on_grid<Position>
  {
    if (const auto* found = tallies.find(trait)) [[likely]] {
      return *found;
    }
    return build_tally(of, trait, asker);
  }

  /// Of agents of all types.
  const cell_counts<std::uint32_t>& counts() {
    if (!counts_.is_built()) [[unlikely]] {
      build_counts();
    }
    return counts_;
  }

  /// Counts an agent that is still to come.
  void hold_room(cell_id cell) {
    if (counts_.is_built()) counts_.add(cell);
  }

  /// Whether a move of such an agent has to be told here.
  bool follows(const crowd<Position>& agents) const {
    return counts_.is_built() || entries[agents.number].is_followed;
  }

  /// Asks for all that it has on the places of these agents, and on `rows` above and below them.
  void prefetch(const crowd<Position>& agents, std::span<const agent_index> some, int rows,
                std::size_t place_size)
    requires on_grid<Position>;

  // Each comes before the change itself, but for `note_added`.
  void note_added(const crowd<Position>& agents, agent_index agent);
  void note_moved(const crowd<Position>& agents, agent_index agent, const Position& to);
  void note_removed(const crowd<Position>& agents, agent_index agent);

private:
  static entry& follow(entry& of) {
    of.is_followed = true;
    of.agents->targets = nullptr;
    return of;
  }

  const tally_board<Position>& build_tally(entry& of, trait_reader<Position> trait,
                                           inhabitant_ref asker)
    requires on_grid<Position>;
  const index& build_index(index& made, entry& of, const terrain<Position>& land, double radius)
    requires(!on_grid<Position>);
  void build_counts();
  void recount(const Position* from, const Position* to);

  cell_counts<std::uint32_t> counts_;
};

}  // namespace throng::detail
