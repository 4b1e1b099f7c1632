#pragma once

#include <concepts>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "throng/actors/batch_loops.hpp"
#include "throng/actors/cases.hpp"
#include "throng/worlds/inhabitants.hpp"

namespace throng {

/// An argument with a value for each place, row by row.
template <class T>
struct per_place {
  explicit per_place(const std::vector<T>& all) : values(all) {}

  const std::vector<T>& values;
};

namespace detail {

template <class T>
inline constexpr bool is_per_place = false;
template <class T>
inline constexpr bool is_per_place<per_place<T>> = true;

/// A handler that is known at compile time: a member function, or a function that takes the actor.
template <auto Handler>
struct named_handler {
  template <class Actor, class... Given>
  [[gnu::always_inline]] auto operator()(Actor& actor, Given&&... given) const
      -> std::invoke_result_t<decltype(Handler), Actor&, Given...> {
    if constexpr (std::is_member_function_pointer_v<decltype(Handler)>) {
      return (as_owner(actor, Handler).*Handler)(std::forward<Given>(given)...);
    } else {
      return Handler(actor, std::forward<Given>(given)...);
    }
  }
};

template <class Result, class First, class... Rest>
First first_parameter(Result (*function)(First, Rest...));
template <class Result, class Owner, class First, class... Rest>
First first_parameter(Result (Owner::*function)(First, Rest...) const);

template <class Function, class Actor>
inline constexpr bool takes_a_copy = requires {
  { first_parameter(&Function::operator()) } -> std::same_as<Actor>;
};
template <auto Handler, class Actor>
inline constexpr bool takes_a_copy<named_handler<Handler>, Actor> =
    !std::is_member_pointer_v<decltype(Handler)> && requires {
      { first_parameter(Handler) } -> std::same_as<Actor>;
    };

/// What is small is copied, so that the compiler knows that no handler changes it.
template <class T>
using held =
    std::conditional_t<std::is_trivially_copyable_v<T> && !std::is_array_v<T> && sizeof(T) <= 128,
                       T, const T&>;

template <class T>
struct as_given {
  using type = const T&;
};
template <class T>
struct as_given<per_place<T>> {
  using type = typename std::vector<T>::const_reference;
};

/// A handler with its arguments. It gets its actor's context first, if it takes one.
template <class Actor, class Function, class... Arguments>
struct bound_call {
  static_assert(!takes_a_copy<Function, Actor>,
                "a handler takes its place or agent by reference, or it would change a copy");
  static_assert(!(std::is_same_v<Arguments, reach> || ...), "a reach goes ahead of the arguments");

  template <class... Leading>
  static constexpr bool takes = std::is_invocable_v<const Function&, Actor&, Leading...,
                                                    typename as_given<Arguments>::type...>;
  /// Whether it needs a whole turn, as it does if its change may let waiting mail in.
  template <class... Extras>
  static constexpr bool takes_context =
      takes<context_of<Actor>&, const Extras&...> || (is_per_place<Arguments> || ...) ||
      reads_actor<case_tuple<Actor>>;

  held<Function> function;
  std::tuple<held<Arguments>...> arguments;

  template <class... Extras>
  [[gnu::always_inline]] auto operator()(Actor& actor, auto&& self, const Extras&... extras) const {
    return call(std::index_sequence_for<Arguments...>{}, actor, self, extras...);
  }

private:
  template <std::size_t... I, class... Extras>
  [[gnu::always_inline]] auto call(std::index_sequence<I...> /*arguments*/, Actor& actor,
                                   [[maybe_unused]] auto& self, const Extras&... extras) const {
    if constexpr (takes<context_of<Actor>&, const Extras&...>) {
      return function(actor, self, extras..., value_for(std::get<I>(arguments), self)...);
    } else {
      static_assert(takes<const Extras&...>,
                    "a handler belongs to the type that it is called on, and takes its "
                    "place_context, agent_context or vertex_context if it needs it, then the "
                    "vicinity in an exchange or the inbox in a superstep (with a combiner, its one "
                    "value), then the arguments of the call");
      return function(actor, extras..., value_for(std::get<I>(arguments), self)...);
    }
  }

  template <class T>
  [[gnu::always_inline]] static decltype(auto) value_for(const T& argument,
                                                         [[maybe_unused]] auto& self) {
    if constexpr (is_per_place<T>) {
      return argument.values[self.index()];
    } else {
      return argument;
    }
  }
};

template <class Actor, class Function, class... Arguments>
bound_call<Actor, Function, Arguments...> bind_call(const Function& function,
                                                    const Arguments&... arguments) {
  return {function, {arguments...}};
}

/// One of several stages need not take the arguments.
template <class Actor, auto Handler, bool IsOneOfSeveral, class... Arguments>
auto bind_stage(const Arguments&... arguments) {
  using with_all = bound_call<Actor, named_handler<Handler>, Arguments...>;
  if constexpr (IsOneOfSeveral && !with_all::template takes<> &&
                !with_all::template takes<context_of<Actor>&>) {
    return bind_call<Actor>(named_handler<Handler>{});
  } else {
    return bind_call<Actor>(named_handler<Handler>{}, arguments...);
  }
}

/// A tuple of calls. With no `Handlers`, the first argument is the function to call.
template <class Actor, auto... Handlers>
auto bind_stages(const auto&... arguments) {
  if constexpr (sizeof...(Handlers) == 0) {
    return std::tuple{bind_call<Actor>(arguments...)};
  } else {
    return std::tuple{bind_stage<Actor, Handlers, (sizeof...(Handlers) > 1)>(arguments...)...};
  }
}

template <class Actor, auto... Handler>
auto bind_only_stage(const auto&... arguments) {
  static_assert(sizeof...(Handler) <= 1,
                "only call_all, do_all and do_until take several handlers");
  return std::get<0>(bind_stages<Actor, Handler...>(arguments...));
}

/// A call that hands each of its results to `sink`.
template <class Call, class Sink>
struct piped_call {
  template <class... Extras>
  static constexpr bool takes_context = Call::template takes_context<Extras...>;

  Call call;
  Sink sink;

  void operator()(auto& actor, auto&& self) const { sink(call(actor, self)); }
};

}  // namespace detail
}  // namespace throng
