#pragma once

#include <cstdint>
#include <vector>

#include "throng/worlds/agents.hpp"
#include "throng/worlds/graphs/agent_context.hpp"
#include "throng/worlds/graphs/graph_calls.hpp"
#include "throng/worlds/graphs/settling.hpp"

namespace throng {
namespace detail {

template <class Agent>
[[gnu::flatten, gnu::noinline]] void give_agent_turns(desk& at, std::uint32_t flock,
                                                      const auto call, const auto... extras) {
  shard& home = *at.home;
  auto& agents = static_cast<flock_of<Agent>&>(*home.flocks[flock]);
  for (const std::uint32_t nth : at.shuffled(agents.ids.size())) {
    const slot_id slot = agents.slots[nth];
    graph_standpoint own{agents.ids[nth], slot, ref_to(home.number, slot)};
    try {
      context_of<Agent> self{at, own};
      call(agents.fields[nth], self, extras...);
      const bool stays = shard_of(own.target) == home.number;
      if (!own.is_dead && !stays)
        send_agent(at, flock, own.id, own.target, false, agents.fields[nth]);
      agents.slots[nth] = slot_of(own.target);
      if (own.is_dead || !stays || home.is_gone(agents.slots[nth])) agents.ids[nth] = 0;
    } catch (...) {
      at.fail(slot, Agent::throng_name);
    }
  }
  agents.close_ranks();
}

}  // namespace detail

/// The agents of one type on one graph. Its calls and readings are like those of `graph`.
template <detail::graph_agent Agent>
class agents<Agent> : public detail::readings<Agent, detail::graph_world> {
  static_assert(!detail::has_mailbox<Agent> && !detail::has_initialize<Agent>,
                "an agent on a vertex has no cases, timeout or initialize");
  using vertex_type = typename Agent::medium;

public:
  agents(detail::graph_world& whole, std::uint32_t flock)
      : detail::readings<Agent, detail::graph_world>(whole, flock) {}

  /// Gives each a turn, block by block in a seeded shuffle, and lands their moves and spawns.
  template <auto... Handler>
  auto call_all(const auto&... arguments) const {
    const auto run = [this](const auto& on_shard, const auto&... rest) {
      const auto call = detail::bind_only_stage<Agent, Handler...>(rest...);
      const auto turns = [&](detail::desk& at) {
        on_shard(at, [&](auto... part) {
          detail::give_agent_turns<Agent>(at, this->crowd_, call, part...);
        });
      };
      this->whole_->call_agents(turns, false);
    };
    return detail::with_aggregate(*this->whole_, run, arguments...);
  }

  /// Places more of them, as `model::agents` does.
  template <class Maker = detail::default_maker<Agent>>
  void add(const auto& where, const Maker& make = {}) const {
    static_assert(
        std::is_invocable_r_v<Agent, const Maker&, newcomer<vertex_label>&>,
        "agents are made by a function that takes a newcomer&, or auto&, and returns one");
    const auto send = [&](detail::desk& at, std::uint64_t id, newcomer<vertex_label>& one) {
      detail::send_agent<Agent>(at, this->crowd_, id, one.position().ref, true, make(one));
    };
    const detail::settling settlers{*this->whole_, detail::flock_kind_of<Agent>, send};
    if constexpr (requires { []<class Count>(const by_map<Count>&) {}(where); }) {
      settlers.place([&](const detail::shard& home, detail::slot_id slot) {
        const auto& here = static_cast<const vertex_type*>(home.vertices)[slot];
        return static_cast<double>(detail::read_with(where.count, here, home.label(slot), 0));
      });
    } else {
      settlers.place(where);
    }
  }
};

}  // namespace throng
