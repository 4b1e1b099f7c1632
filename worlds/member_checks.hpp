#pragma once

#include <type_traits>

#include "throng/worlds/inhabitants.hpp"

namespace throng::detail {

struct optional_members {
  int initialize, timeout, idle, refused, max_agents;
};

/// A name is ambiguous here if the actor has it at all: private, overloaded or as a template.
template <class Actor>
struct beside_optional_members : Actor, optional_members {};

template <class Actor, class Both = beside_optional_members<Actor>>
constexpr bool shows_its_members() {
  if constexpr (std::is_final_v<Actor>) {
    return requires(Actor& one, context_of<Actor>& self) {
      requires has_initialize<Actor> || !requires { one.initialize(self); };
      requires has_timeout<Actor> || !requires { one.timeout(self); };
      requires has_idle<Actor> || !requires { one.idle(self); };
      requires hears_refusals<Actor> || !requires { one.refused(refusal{}); };
    };
  } else {
    return requires {
      requires has_initialize<Actor> || requires { &Both::initialize; };
      requires has_timeout<Actor> || requires { &Both::timeout; };
      requires has_idle<Actor> || requires { &Both::idle; };
      requires hears_refusals<Actor> || requires { &Both::refused; };
      requires limits_agents<Actor> || requires { &Both::max_agents; };
    };
  }
}

/// Refuses the members that the engine would otherwise pass over in silence.
template <class Actor>
constexpr void check_members() {
  static_assert(shows_its_members<Actor>(),
                "initialize, timeout, idle, refused and max_agents are public, and neither "
                "overloaded nor templates: spell out the type of the argument");
  static_assert(
      !hears_refusals<Actor> || requires(Actor& one) { one.refused(refusal{}); },
      "refused takes one argument, a refusal, and no context");
  static_assert(Actor::period.count == 0 || (Actor::period.count > 0 && has_timeout<Actor>),
                "a period is above 0, and needs a timeout to call");
}

}  // namespace throng::detail
