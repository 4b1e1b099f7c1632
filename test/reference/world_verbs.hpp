#pragma once

#include <cstdint>
#include <cstdlib>

#include "test/reference/actor_verbs.hpp"

// What a random program does through the calls of docs/places.md and docs/agents.md. The order of a
// list of neighbors is open, so it only adds them up, or takes the one with the lowest name.

namespace throng::test::reference {

void write_down(auto& now, trigger cause, std::integral auto... seen) {
  now.book.write(now.me, {now.self.now(), cause, now.self.position(), random_for(seen...).bits()});
}

point any_way(auto& now, int most) {
  return {now.random.between(-most, most), now.random.between(-most, most)};
}

int reach_of(const auto& now) { return now.code.world->is_sequential ? 3 : now.why.reach; }

neighborhood any_neighborhood(auto& now) {
  return now.code.world->any_neighborhood(now.random, reach_of(now));
}

/// Half way round a torus, either direction is the shortest.
inline std::uint64_t hash_of(point way, const world_plan& world) {
  for (const std::size_t axis : {0U, 1U}) {
    if (world.wraps && 2 * way[axis] == -world.size[axis]) way[axis] = -way[axis];
  }
  return random_for(way.x, way.y).bits();
}

std::uint64_t hash_of(const auto& agents, const world_plan& world) {
  std::uint64_t sum = 0;
  for (const auto& other : agents) {
    sum += random_for(other->me.name, other->me.memory, hash_of(other.offset(), world)).bits();
  }
  return sum;
}

template <class Agent>
void look_at_place(auto& now) {
  auto& self = now.self;
  const point way = any_way(now, reach_of(now));
  write_down(now, trigger::sight, self.agent_count(way), self.has_room(way));
  if (!self.can_go(way)) return;
  write_down(now, trigger::sight, self.at(way).me.memory,
             hash_of(self.template agents_at<Agent>(way), *now.code.world));
}

template <class Agent>
void look_around(auto& now) {
  const neighborhood around = any_neighborhood(now);
  if (now.random.chance(0.5)) {
    const auto odd = now.self.template tally<&Agent::is_odd, Agent>(around);
    return write_down(now, trigger::sight, odd[true], odd[false]);
  }
  write_down(now, trigger::sight, hash_of(now.self.template nearby<Agent>(around), *now.code.world),
             now.self.neighbors(around).size());
}

void with_first_of(const auto& agents, const auto& use) {
  if (agents.empty()) return;
  std::size_t first = 0;
  for (std::size_t nth = 0; nth != agents.size(); ++nth) {
    if (agents[nth]->me.name < agents[first]->me.name) first = nth;
  }
  use(agents[first]);
}

/// Changes or kills another agent, as far away as the activation allows.
template <class Agent>
void meddle(auto& now, bool kills) {
  auto& self = now.self;
  const auto use = [&](const auto& other) {
    mind& theirs = self.change(other).me;
    theirs.remember(now.me.name);
    if (!kills) return;
    now.book.write(theirs, {self.now(), trigger::slaying, self.position()});
    self.kill(other);
  };
  if (now.code.world->is_sequential) {
    with_first_of(self.template nearby<Agent>(any_neighborhood(now)), use);
  } else {
    with_first_of(self.template agents_here<Agent>(), use);
  }
}

void rebuild(auto& now) {
  const point way = any_way(now, now.code.world->is_sequential ? 2 : 0);
  if (!now.self.can_go(way)) return;
  mind& ground = now.self.change(way).me;
  ground.room = now.random.between(0, 3);
  ground.remember(now.me.name);
}

template <class Agent>
void bear(auto& now) {
  Agent young;
  young.me = now.child(Agent::role);
  const bool is_near = now.random.chance(0.3);
  now.announce(young.me, is_near ? now.self.template spawn<Agent>(young)
                                 : now.self.template spawn_at<Agent>(any_way(now, 2), young));
}

template <class Agent>
void do_to_agents(auto& now, verb action) {
  if (action == verb::look_at_place) return look_at_place<Agent>(now);
  if (action == verb::look_around) return look_around<Agent>(now);
  if (action == verb::bear) return bear<Agent>(now);
  meddle<Agent>(now, action == verb::slay);
}

template <class Place>
void do_as_inhabitant(auto& now, verb action) {
  if (action == verb::spawn) return spawn_player<false>(now);
  if (action < verb::look_at_place) return do_as_any_actor(now, action);
  if (action == verb::rebuild) return rebuild(now);
  if (action == verb::meet) return now.get_to_know(now.self.address_at(any_way(now, 4)));
  const bool means_bees = !now.code.world->bees.empty() && now.random.chance(0.5);
  means_bees ? do_to_agents<bee<Place>>(now, action) : do_to_agents<mite<Place>>(now, action);
}

template <class Place>
void do_as_agent(auto& now, verb action) {
  if (action == verb::kill) return now.self.kill();
  if (action < verb::walk) return do_as_inhabitant<Place>(now, action);
  if (action == verb::walk) now.self.migrate(any_way(now, 1));
  if (action == verb::jump) now.self.migrate_to(any_way(now, 4) + point{3, 3});
  if (action == verb::seek) now.self.migrate_to_empty_place();
  write_down(now, trigger::move);
}

}  // namespace throng::test::reference
