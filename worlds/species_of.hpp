#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <memory>

#include "throng/actors/behavior_type_of.hpp"
#include "throng/worlds/bound_call.hpp"
#include "throng/worlds/halo_of.hpp"
#include "throng/worlds/member_checks.hpp"
#include "throng/worlds/turns.hpp"

// The run-time faces of a user's places and agents.
namespace throng::detail {

template <class Actor>
struct seating_of {
  /// Calls `use(actor, context)` for a seat, as the runtime does for mail and timeouts. Returns
  /// false if it is not an Actor's.
  [[gnu::always_inline]] static bool with(plugger& runtime, seat_id seat, const auto& use) {
    auto& here = scene<position_of<Actor>>::of(runtime);
    if ((seat < here.home->place_count()) != place_type<Actor>) return false;
    if (agent_type<Actor> && !here.home->has_agent_in(seat)) return false;
    std::uint64_t& draws = runtime.draws_in(seat);
    inhabitant_ref who;
    if constexpr (place_type<Actor>) {
      const auto at = here.home->bounds.position_of(seat);
      auto self = context_for<Actor>(here, at, seat, draws);
      use(static_cast<Actor*>(here.home->places)[seat], self);
      here.note_vacancy(at);  // It may have made room.
    } else {
      who = here.home->guests[seat].who;
      auto& agents = *here.home->crowds[who.kind];
      if (agents.kind != &species_of<Actor>() || agents.ids[who.index] == 0) return false;
      auto self = context_for(here, static_cast<herd<Actor>&>(agents), who.index, draws);
      use(static_cast<herd<Actor>&>(agents).fields[who.index], self);
    }
    if (here.has_sequels || here.live.tallies.is_in_use()) here.finish_handler(who);
    return true;
  }
};

template <class Actor, class Content>
outcome deliver_to_inhabitants(plugger& runtime, const seating& /*seats*/, delivery& at) {
  outcome reason = outcome::passed;
  for (; !at.done(); at.advance()) {
    message<Content> mail;
    read_message(mail, at.run, at.next, at.time);
    const bool is_found =
        seating_of<Actor>::with(runtime, at.receiver(), [&](Actor& actor, auto& self) {
          mail.receiver = self.address();
          handle<has_idle<Actor>>(runtime, at.receiver(), actor, self, mail, reason);
        });
    if (!is_found || reason != outcome::passed) break;
  }
  return reason;
}

template <class Actor, auto Handler>
outcome sweep_inhabitants(plugger& runtime, sweep& at) {
  static_assert(std::is_invocable_v<decltype(Handler), Actor&, context_of<Actor>&>,
                "timeout and idle take one argument, the place_context or agent_context");
  for (bool eventful = false; at.next != at.end; ++at.next) {
    seating_of<Actor>::with(runtime, at.next, [&](Actor& actor, auto& self) {
      named_handler<Handler>{}(actor, self);
      eventful = is_eventful<Actor>(runtime, self);
    });
    if (eventful) return outcome::eventful;
  }
  return outcome::passed;
}

template <class Actor, class Cases>
struct inhabitant_mail_slots;

template <class Actor, class... Cases>
struct inhabitant_mail_slots<Actor, std::tuple<Cases...>> {
  static constexpr std::array<behavior_type::mail_slot, sizeof...(Cases)> slots{
      {{mail_slot_key<typename Cases::content>,
        &deliver_to_inhabitants<Actor, typename Cases::content>}...}};
};

/// What takes an agent's seat in a block, while its fields lie in its crowd.
struct stand_in {
  THRONG_STATE(stand_in)
};

template <class Actor>
const behavior_type& seated_type_of();

template <class Actor>
inline const type_entry seated_entry{&seated_type_of<Actor>(), true};

template <class Actor>
constexpr behavior_type describe_seated() {
  behavior_type type = describe_array<std::conditional_t<agent_type<Actor>, stand_in, Actor>>();
  type.name = &declared_name<Actor>;
  type.schema = &schema_of<Actor>;
  type.entry = &seated_entry<Actor>;
  type.needs_ground = true;
  type.period = Actor::period.count;
  type.reads_itself = reads_actor<case_tuple<Actor>>;
  type.mail_slots = inhabitant_mail_slots<Actor, case_tuple<Actor>>::slots;
  if constexpr (has_timeout<Actor>) type.timeout = &sweep_inhabitants<Actor, &Actor::timeout>;
  if constexpr (has_idle<Actor>) type.idle = &sweep_inhabitants<Actor, &Actor::idle>;
  return type;
}

template <class Actor>
const behavior_type& seated_type_of() {
  static constexpr behavior_type type = describe_seated<Actor>();
  return type;
}

template <class Agent>
constexpr species<position_of<Agent>> describe_species() {
  check_members<Agent>();
  using position = position_of<Agent>;
  const auto make_crowd = []() -> std::unique_ptr<crowd<position>> {
    auto made = std::make_unique<herd<Agent>>();
    made->kind = &species_of<Agent>();
    return made;
  };
  species<position> kind{&declared_name<Agent>, &schema_of<Agent>, sizeof(Agent),
                         &numeric_fields_of<Agent>, make_crowd};
  if constexpr (has_mailbox<Agent>) kind.stand_in = &seated_type_of<Agent>;
  if constexpr (has_initialize<Agent>) {
    kind.initialize = [](scene<position>& here, crowd<position>& agents, agent_index agent) {
      take_turn(here, static_cast<herd<Agent>&>(agents), agent,
                bind_stage<Agent, &Agent::initialize, false>());
    };
  }
  return kind;
}

template <class Agent>
const species<position_of<Agent>>& species_of() {
  static constexpr auto kind = describe_species<Agent>();
  return kind;
}

template <class Place>
std::uint32_t max_agents_of([[maybe_unused]] const void* places, [[maybe_unused]] cell_id cell) {
  const Place& one = static_cast<const Place*>(places)[std::is_empty_v<Place> ? 0 : cell];
  std::int64_t most = 0;
  if constexpr (requires { one.max_agents(); }) {
    most = static_cast<std::int64_t>(one.max_agents());
  } else {
    most = static_cast<std::int64_t>(one.max_agents);
  }
  return static_cast<std::uint32_t>(
      std::clamp<std::int64_t>(most, 0, std::numeric_limits<std::int32_t>::max()));
}

template <class Place>
place_kind place_kind_of() {
  static_assert(Place::dimensions >= 1 && Place::dimensions <= max_dimensions,
                "a place has from 1 to 16 dimensions");
  check_members<Place>();
  place_kind kind{&seated_type_of<Place>(), Place::dimensions, has_mailbox<Place>};
  kind.has_onlookers = has_onlookers<Place>;
  if constexpr (limits_agents<Place>) kind.max_agents = &max_agents_of<Place>;
  if constexpr (!std::is_empty_v<Place>) kind.halo = &halo_of<Place, std::identity{}>::type;
  if constexpr (hears_refusals<Place>) {
    kind.tell = [](void* places, cell_id cell, refusal why) {
      static_cast<Place*>(places)[cell].refused(why);
    };
  }
  return kind;
}

}  // namespace throng::detail
