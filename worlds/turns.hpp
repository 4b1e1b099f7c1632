#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <tuple>

#include "throng/actors/batch_loops.hpp"
#include "throng/worlds/contexts.hpp"
#include "throng/worlds/vectorized.hpp"
#include "throng/worlds/world.hpp"

// The loops in which places and agents take their turns, with the user's handlers inlined. They
// are not inlined themselves, or GCC would forget to flatten them.
namespace throng::detail {

/// Draws in a collective call count from here, and those for mail from 0.
inline constexpr std::uint64_t first_call_draw = std::uint64_t{1} << (draw_bits - 1);

/// For a handler that takes no context.
struct no_context {};

template <agent_type Agent>
[[gnu::always_inline]] inline context_of<Agent> context_for(scene<position_of<Agent>>& here,
                                                            herd<Agent>& agents, agent_index agent,
                                                            std::uint64_t& draws) {
  const seat_id seat = has_mailbox<Agent> ? agents.seats[agent] : seatless;
  return {{here, agents.positions[agent], {agents.number, agent}, seat, agents.ids[agent], draws},
          agents};
}

template <place_type Place>
[[gnu::always_inline]] inline context_of<Place> context_for(scene<position_of<Place>>& here,
                                                            const position_of<Place>& at,
                                                            cell_id cell, std::uint64_t& draws) {
  const std::uint64_t identity = here.home->whole.salt() + here.land->number_of(at);
  return context_of<Place>{{here, at, {inhabitant_ref::places, cell}, cell, identity, draws}};
}

/// Tells whether an agent's fields may have changed since it was made. For small ones it is sure.
template <class Agent>
class change_detector {
public:
  explicit change_detector([[maybe_unused]] const Agent& fields) {
    if constexpr (is_exact && !std::is_empty_v<Agent>)
      std::memcpy(&before_, &fields, sizeof(Agent));
  }

  /// Byte by byte, since a load that is wider than the handler's last store would stall.
  bool sees_change([[maybe_unused]] const Agent& fields) const {
    if constexpr (!is_exact) return true;
    const auto now = std::as_bytes(std::span{&fields, std::is_empty_v<Agent> ? 0U : 1U});
    std::byte changes{};
    for (std::size_t nth = 0; nth != now.size(); ++nth) {
      changes |= now[nth] ^ static_cast<std::byte>(before_ >> 8 * nth);
    }
    return changes != std::byte{};
  }

private:
  static constexpr bool is_exact =
      std::is_trivially_copyable_v<Agent> && sizeof(Agent) <= sizeof(std::uint64_t);

  std::uint64_t before_ = 0;
};

template <class Actor>
[[gnu::always_inline]] inline bool needs_concluding(const scene<position_of<Actor>>& here,
                                                    const auto& has_changed) {
  return here.has_sequels || (reads_actor<case_tuple<Actor>> && here.runtime->waiting != 0) ||
         (here.live.tallies.is_in_use() && (here.live.tallies.has_doubts() || has_changed()));
}

/// One agent's turn, in which it goes through the stages while it lives.
template <class Agent>
[[gnu::always_inline]] inline void take_turn(scene<position_of<Agent>>& here, herd<Agent>& agents,
                                             agent_index agent, const auto&... stages) {
  const std::uint64_t id = agents.ids[agent];
  if (id == 0) return;
  std::uint64_t draws = first_call_draw;
  context_of<Agent> self = context_for(here, agents, agent, draws);
  Agent& fields = agents.fields[agent];
  const change_detector<Agent> before{fields};
  try {
    static_cast<void>(((static_cast<void>(stages(fields, self)), agents.ids[agent] != 0) && ...));
  } catch (...) {
    here.fail({agents.number, agent}, id);
    return;
  }
  if (needs_concluding<Agent>(here, [&] { return before.sees_change(fields); }))
    here.conclude(agents, agent);
}

/// Those who are born meanwhile get none.
template <agent_type Agent, class... Stages>
[[gnu::flatten, gnu::noinline]] void give_turns(scene<position_of<Agent>>& here,
                                                const Stages... stages) {
  auto& agents = static_cast<herd<Agent>&>(*here.find(here.live, species_of<Agent>()).agents);
  for (std::span order = here.shuffled(agents.size()); !order.empty();) {
    const std::span some = here.take_next(order, agents);
    for (const agent_index *next = some.data(), *end = next + some.size(); next != end; ++next) {
      // A shuffle defeats the processor's own prefetching.
      const agent_index soon = next[here.lookahead];
      __builtin_prefetch(agents.ids.data() + soon);
      __builtin_prefetch(agents.positions.data() + soon);
      if constexpr (!std::is_empty_v<Agent>) __builtin_prefetch(agents.fields.data() + soon);
      take_turn(here, agents, *next, stages...);
    }
  }
}

/// `extras` go to the handler ahead of its own arguments.
template <class Place>
[[gnu::always_inline]] inline void resume_turn(scene<position_of<Place>>& here,
                                               const position_of<Place>& at, cell_id cell,
                                               std::uint64_t& draws, const auto& call,
                                               const auto&... extras) {
  context_of<Place> self = context_for<Place>(here, at, cell, draws);
  try {
    call(static_cast<Place*>(here.home->places)[cell], self, extras...);
  } catch (...) {
    here.fail({inhabitant_ref::places, cell}, 0);
  }
  if (needs_concluding<Place>(here, [] { return false; })) here.conclude(inhabitant_ref{}, cell);
}

/// The same for a place that has not drawn yet in this call.
template <class Place>
[[gnu::always_inline]] inline void take_turn(scene<position_of<Place>>& here,
                                             const position_of<Place>& at, cell_id cell,
                                             const auto& call, const auto&... extras) {
  std::uint64_t draws = first_call_draw;
  resume_turn<Place>(here, at, cell, draws, call, extras...);
}

/// Calls `each(place, nth)` on a row of places that can reach nothing else, which lets it be
/// vectorized.
template <class Place>
[[gnu::flatten]] inline void sweep_row(scene<position_of<Place>>& here, Place* __restrict row,
                                       cell_id first, std::size_t count, const auto each) {
  std::size_t nth = 0;
  try {
    for (; nth != count; ++nth) each(row[nth], nth);
  } catch (...) {
    here.fail({inhabitant_ref::places, first + static_cast<cell_id>(nth)}, 0);
  }
}

/// Places take theirs row by row.
template <place_type Place, class Call>
[[gnu::flatten, gnu::noinline]] void give_turns(scene<position_of<Place>>& here, const Call call) {
  const area<position_of<Place>> bounds = here.home->bounds;
  if constexpr (Call::template takes_context<>) {
    position_of<Place> at = bounds.low;
    for (cell_id cell = 0; cell != bounds.cell_count(); ++cell, bounds.advance(at)) {
      take_turn<Place>(here, at, cell, call);
    }
  } else {
    vectorized([&] {
      sweep_row(here, static_cast<Place*>(here.home->places), 0, bounds.cell_count(),
                [call](Place& one, std::size_t) { call(one, no_context{}); });
    });
  }
}

}  // namespace throng::detail
