#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "test/reference/interpreter/actor_context.hpp"
#include "test/reference/interpreter/geography.hpp"
#include "test/reference/interpreter/room.hpp"

namespace throng::test::reference {

/// As much of `throng::neighbor` as the programs use.
struct sighting : likeness {
  point way;

  const likeness* operator->() const { return this; }
  point offset() const { return way; }
};

/// The same for `place_context` and `agent_context`. Each query goes through the whole world.
struct world_context : actor_context {
  const world_plan& world() const { return *all.code.world; }
  point position() const { return one.position; }
  std::optional<point> end_of(point way) const { return end_of_way(world(), position(), way); }
  bool can_go(point way) const { return end_of(way).has_value(); }
  std::set<point> neighbors(neighborhood around) const {
    return neighbors_of(world(), position(), around);
  }
  throng::address address_at(point way) const {
    return can_go(way) ? all.places.at(*end_of(way))->at : throng::address{};
  }

  /// The places and agents at some positions.
  std::vector<likeness> look(const std::set<point>& where, bool at_present) const {
    const auto is_there = [&](point at) { return where.contains(at); };
    if (at_present || !all.snapshot) return portray(all, is_there);
    std::vector<likeness> seen;
    std::ranges::copy_if(*all.snapshot, std::back_inserter(seen), is_there, &likeness::position);
    return seen;
  }
  std::vector<likeness> look(point way) const {
    return can_go(way) ? look({*end_of(way)}, way == point{}) : std::vector<likeness>{};
  }
  std::vector<sighting> others(kind role, const std::vector<likeness>& seen) const {
    std::vector<sighting> found;
    for (const likeness& each : seen) {
      if (each.me.role != role || each.of == &one) continue;
      found.push_back({each, shortest_way(world(), position(), each.position)});
    }
    return found;
  }

  likeness at(point way) const { return look(way).at(0); }
  std::size_t agent_count(point way) const { return can_go(way) ? look(way).size() - 1 : 0; }
  bool has_room(point way) const { return can_go(way) && free_room(look(way)) != 0; }
  template <class Agent>
  std::vector<sighting> agents_at(point way) const {
    return others(Agent::role, look(way));
  }
  template <class Agent>
  std::vector<sighting> agents_here() const {
    return agents_at<Agent>({});
  }
  template <class Agent>
  std::vector<sighting> nearby(neighborhood around) const {
    return others(Agent::role, look(neighbors(around), false));
  }
  template <auto Trait, class Agent>
  std::array<int, 2> tally(neighborhood around) const {
    std::array<int, 2> counts{};
    for (const sighting& other : nearby<Agent>(around)) {
      Agent fields;
      fields.me = other.me;
      ++counts.at((fields.*Trait)());
    }
    return counts;
  }

  actor& change(const sighting& other) const { return *other.of; }
  actor& change(point way) const { return *all.places.at(*end_of(way)); }
  using actor_context::kill;
  void kill(const sighting& other) {
    other.of->is_killed = true;
    all.slain.push_back(other.of);
  }

  template <class Actor>
  throng::address spawn(const Actor& young) {
    return is_agent(young.me.role) ? spawn_at({}, young) : actor_context::spawn(young);
  }
  template <class Agent>
  throng::address spawn_at(point way, const Agent& young) {
    all.is_stirred = true;
    if (!can_go(way)) {
      all.refusals.emplace_back(&one, refusal{refusal::past_edge, true});
      return {};
    }
    all.wishes.push_back({&one, end_of(way), young.me});
    return young.me.role == kind::bee ? all.address_of(young.me.name) : throng::address{};
  }

  void migrate(point way) { migrate_to(position() + way); }
  void migrate_to(point target) {
    if (!forget_move()) return;
    const std::optional<point> to = end_of_way(world(), target, {});
    if (!to) all.refusals.emplace_back(&one, refusal{refusal::past_edge});
    if (to && to != position()) ask_to_move(to);
  }
  void migrate_to_empty_place() {
    if (forget_move()) ask_to_move(std::nullopt);
  }

  /// Of several moves the last counts. False for the dead, who do not move.
  bool forget_move() {
    all.is_stirred = true;
    std::erase_if(all.wishes, [&](const wish& old) { return old.asker == &one && !old.newborn; });
    return !one.is_killed;
  }
  void ask_to_move(std::optional<point> to) {
    if (world().is_sequential) return land(all, {{&one, to}});
    all.wishes.push_back({&one, to});
  }
};

}  // namespace throng::test::reference
