#include "test/reference/interpreter/universe.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

namespace throng::test::reference {

actor& universe::add(const mind& me, point position) {
  actor& one = actors[me.name] = {.me = me, .position = position, .began = now};
  if (me.role != kind::mite) {
    one.at = address_of(me.name);
    require(by_address.emplace(one.at, &one).second, "no address is used twice");
  }
  if (is_place(me.role)) places[position] = &one;
  if (is_agent(me.role)) agents.push_back(&one);
  if (me.role == kind::bee) unstarted.push_back(&one);
  return one;
}

actor* universe::living(address at) const {
  const auto found = by_address.find(at);
  return found != by_address.end() && !found->second->is_buried ? found->second : nullptr;
}

void universe::post(header head, const any_content& content, steps delay) {
  head.time = after(delay);
  mail[head.time].push_back({head, content, mark});
}

void universe::require(bool holds, const char* rule) {
  if (!holds && result.objection.empty()) result.objection = fmt::format("step {}: {}", now, rule);
}

address universe::address_of(name_type name) const {
  // An unknown name means that the runs have parted already, and the traces will show where.
  const auto found = engine.addresses.find(name);
  return found != engine.addresses.end() ? found->second : address{name};
}

const event* universe::next_event(const mind& me) const {
  const auto found = engine.traces.find(me.name);
  if (found == engine.traces.end() || me.events >= found->second.size()) return nullptr;
  return &found->second[me.events];
}

std::vector<actor*> universe::in_turn(std::vector<actor*> some) const {
  std::ranges::stable_sort(some, {}, [&](const actor* one) -> std::pair<bool, std::uint64_t> {
    if (!is_agent(one->me.role)) return {false, detail::slot_of(detail::seat_of(one->at))};
    if (next_event(one->me) == nullptr) return {true, std::numeric_limits<std::uint64_t>::max()};
    return {true, engine.stamps.at(one->me.name)[one->me.events]};
  });
  return some;
}

}  // namespace throng::test::reference
