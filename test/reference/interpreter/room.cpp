#include "test/reference/interpreter/room.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace throng::test::reference {
namespace {

/// How one place fares in a landing.
struct site {
  std::size_t room = 0;
  bool is_vacant = false;
  std::size_t asked = 0;
  std::size_t granted = 0;
  std::size_t seekers = 0;
};

/// Where the engine has let a wish land, as the next event of the mover or newborn shows.
std::optional<point> landing_of(const universe& all, const wish& asked) {
  const event* next = all.next_event(asked.newborn ? *asked.newborn : asked.asker->me);
  if (next == nullptr) return std::nullopt;
  if (!asked.newborn && next->position == asked.asker->position) return std::nullopt;
  return asked.to.value_or(next->position);
}

/// A seeker who stays has either been dealt no place, or has lost the one dealt to other movers.
refusal::cause_type cause_of_refusal(const universe& all, const wish& asked) {
  if (asked.to) return refusal::full;
  if (all.code.world->is_sequential) return refusal::no_empty_place;
  const auto unhoused = [](const auto& of) { return of.refusals[refusal::no_empty_place][0]; };
  const event* next = all.next_event(asked.asker->me);
  const bool has_none = next != nullptr && unhoused(*next) > unhoused(asked.asker->me);
  return has_none ? refusal::no_empty_place : refusal::full;
}

/// What became of those who sought an empty place.
struct seekers {
  std::size_t housed = 0;
  std::size_t outbid = 0;
  std::size_t unhoused = 0;
};

void check_fairness(universe& all, const std::map<point, site>& sites, seekers sought) {
  std::size_t vacancies = 0;
  std::size_t filled_by_others = 0;
  for (const auto& [at, each] : sites) {
    all.require(each.granted == std::min(each.asked, each.room),
                "all free room is granted, no more");
    all.require(each.seekers <= (each.is_vacant ? 1 : 0), "each seeker gets another empty place");
    vacancies += each.is_vacant;
    filled_by_others += each.is_vacant && each.seekers == 0 && each.granted == each.room;
  }
  const std::size_t dealt = sought.housed + sought.outbid;
  all.require(dealt == std::min(dealt + sought.unhoused, vacancies), "all empty places are dealt");
  all.require(sought.outbid <= filled_by_others, "a seeker loses only a place that others fill");
}

}  // namespace

std::size_t free_room(const std::vector<likeness>& place_and_agents) {
  const mind& ground = place_and_agents.front().me;
  if (ground.role == kind::meadow) return std::numeric_limits<std::size_t>::max();
  const auto room = static_cast<std::size_t>(ground.room);
  return room - std::min(room, place_and_agents.size() - 1);
}

void land(universe& all, std::vector<wish> wishes) {
  std::erase_if(wishes, [](const wish& each) { return !each.newborn && each.asker->is_killed; });
  if (wishes.empty()) return;
  std::map<point, site> sites;
  for (const auto& [at, ground] : all.places) {
    const auto there = portray(all, [here = at](point other) { return other == here; });
    sites[at] = {free_room(there), there.size() == 1 && free_room(there) != 0};
  }

  // The seed picks the winners, so they are the engine's.
  seekers sought;
  for (const wish& each : wishes) {
    if (each.to) ++sites[*each.to].asked;
    if (const std::optional<point> to = landing_of(all, each)) {
      (each.newborn ? all.add(*each.newborn) : *each.asker).position = *to;
      site& won = sites[*to];
      ++won.granted;
      if (each.to) continue;
      ++won.asked;
      ++won.seekers;
      ++sought.housed;
    } else {
      const refusal why{cause_of_refusal(all, each), each.newborn.has_value()};
      all.refusals.emplace_back(each.asker, why);
      if (!each.to) ++(why.cause == refusal::full ? sought.outbid : sought.unhoused);
    }
  }
  check_fairness(all, sites, sought);
}

}  // namespace throng::test::reference
