#pragma once

#include <algorithm>
#include <vector>

#include "throng/actors/damage.hpp"
#include "throng/schedulers/roster.hpp"
#include "throng/worlds/scene.hpp"
#include "throng/worlds/world.hpp"

namespace throng::detail {

/// Checks each index and position of a tile that the runtime would follow blindly.
template <class Position>
class tile_audit {
public:
  tile_audit(const tile<Position>& home, const roster& seated)
      : home_(home), land_(home.whole.land()), seated_(seated) {}

  void run() const {
    check_places();
    for (const auto& agents : home_.crowds) {
      check_columns(*agents);
      check_moves(*agents);
      for (const auto& born : agents->births) {
        require_intact(land_.whole().holds(born.at) && exists(born.parent));
      }
    }
    for (const auto& [who, why] : home_.refusals) require_intact(exists(who));
    check_seats();
  }

private:
  bool exists(inhabitant_ref who) const {
    if (who.kind == inhabitant_ref::places) return who.index < home_.place_count();
    return who.kind < home_.crowds.size() && who.index < home_.crowds[who.kind]->size();
  }

  void check_places() const {
    seat_id cells = 0;
    if constexpr (on_grid<Position>) cells = home_.bounds.cell_count();
    require_intact(home_.place_count() == cells &&
                   seated_.starts_with(cells, home_.whole.places().type));
  }

  void check_columns(const crowd<Position>& agents) const {
    require_intact(agents.positions.size() == agents.size() &&
                   agents.seats.size() == (agents.kind->stand_in != nullptr ? agents.size() : 0));
    std::vector<bool> is_gone(agents.size());
    for (const agent_index agent : agents.gone) {
      require_intact(agent < agents.size() && !is_gone[agent]);
      is_gone[agent] = true;
    }
    for (agent_index agent = 0; agent != agents.size(); ++agent) {
      require_intact(is_gone[agent] == (agents.ids[agent] == 0) &&
                     home_.holds(agents.positions[agent]));
    }
  }

  void check_moves(const crowd<Position>& agents) const {
    if (!agents.is_moving) return require_intact(agents.leavers.empty());
    require_intact(agents.destinations.size() == agents.size());
    std::vector<bool> may_leave(agents.size());
    for (const agent_index agent : agents.leavers) {
      require_intact(agent < agents.size());
      may_leave[agent] = true;
    }
    for (agent_index agent = 0; agent != agents.size(); ++agent) {
      const Position& to = agents.destinations[agent];
      const bool seeks = on_grid<Position> && home_.has_seekers && to[0] == seeking;
      require_intact(seeks || (may_leave[agent] ? land_.whole().holds(to) : home_.holds(to)));
    }
  }

  /// Each seat past the places is either free, or known alike to its agent and to the block.
  void check_seats() const {
    const guest_list& list = home_.guests;
    std::vector<bool> is_claimed(list.guests.size());
    const auto claim = [&](seat_id seat) {
      require_intact(list.has(seat) && !is_claimed[seat - list.first_seat]);
      is_claimed[seat - list.first_seat] = true;
    };
    std::ranges::for_each(list.vacant, claim);
    std::ranges::for_each(list.warm, claim);
    std::size_t taken = home_.place_count();
    for (const auto& agents : home_.crowds) {
      for (agent_index agent = 0; agent != agents->seats.size(); ++agent) {
        if (agents->ids[agent] == 0) continue;
        const seat_id seat = agents->seats[agent];
        claim(seat);
        require_intact(list[seat].who.kind == agents->number && list[seat].who.index == agent &&
                       seated_.find(seat).type == &agents->kind->stand_in());
        ++taken;
      }
    }
    require_intact(taken == seated_.size());
  }

  const tile<Position>& home_;
  const terrain<Position>& land_;
  const roster& seated_;
};

}  // namespace throng::detail
