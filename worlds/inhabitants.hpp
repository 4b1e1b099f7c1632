#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>

#include "throng/actors/cases.hpp"
#include "throng/actors/geometry.hpp"
#include "throng/actors/steps.hpp"

namespace throng {
namespace detail {

/// As with `behavior`, a subclass hides what it needs. It may also have `initialize`, `timeout` and
/// `idle`, which take its context, and `refused(refusal)`.
struct inhabitant {
  static constexpr auto cases() { return std::tuple{}; }
  static constexpr steps period{};
};

}  // namespace detail

/// The base of what stands at each position of a grid. A member `max_agents`, be it a constant, a
/// field or a function, limits the agents on it.
struct place : detail::inhabitant {
  /// The most that its grid may have. A position is a `point`, a `point3` or a `point_n` to suit.
  static constexpr std::size_t dimensions = 2;
};

using point_n = detail::coordinates;

/// What agents live in if they have no places: continuous space.
template <std::size_t N>
  requires(N == 2 || N == 3)
struct continuum {
  static constexpr std::size_t dimensions = N;
};

using plane = continuum<2>;
using volume = continuum<3>;

/// The base of what moves about in a `Medium`: a type of place, `plane` or `volume`.
template <class Medium>
struct agent : detail::inhabitant {
  using medium = Medium;
};

/// Whether agents take their turns tile by tile on all threads, or one by one in a single shuffle.
enum class activation : std::uint8_t { parallel, sequential };

/// How far the handlers of one call may look. Sequential activation sets no limit.
struct reach {
  template <class Number>
    requires std::is_arithmetic_v<Number>
  constexpr explicit reach(Number length) : distance(static_cast<double>(length)) {}

  double distance;
};

/// Why a move or a spawn did not happen.
struct refusal {
  enum cause_type : std::uint8_t { past_edge, full, no_empty_place };

  cause_type cause = full;
  bool of_spawn = false;
  THRONG_STATE(refusal, cause, of_spawn)

  bool operator==(const refusal&) const = default;
};

template <class Place>
class place_context;
template <class Medium>
class agent_context;

namespace detail {

template <class T>
concept place_type = std::is_base_of_v<place, T>;

template <class T>
concept agent_type = requires { requires std::is_base_of_v<agent<typename T::medium>, T>; };

template <class Medium>
constexpr std::size_t dimensions_of() {
  constexpr bool is_medium =
      place_type<Medium> || std::is_same_v<Medium, plane> || std::is_same_v<Medium, volume>;
  static_assert(is_medium,
                "agent<...>, agent_context<...> and place_context<...> name what is lived in: "
                "a type that derives from place, or plane or volume");
  if constexpr (is_medium) return Medium::dimensions;
  return 2;
}

template <class Medium, std::size_t N = dimensions_of<Medium>()>
using position_in = std::conditional_t<
    !place_type<Medium>, std::conditional_t<N == 2, vec2, vec3>,
    std::conditional_t<N <= 2, point, std::conditional_t<N == 3, point3, point_n>>>;

template <class Position>
concept on_grid = std::is_integral_v<decltype(+std::declval<const Position&>()[0])>;

template <class Actor>
struct habitat {
  using medium = typename Actor::medium;
  using position = position_in<medium>;
  using context = agent_context<medium>;
};

template <place_type Actor>
struct habitat<Actor> {
  using medium = Actor;
  using position = position_in<Actor>;
  using context = place_context<Actor>;
};

template <class Actor>
using position_of = typename habitat<Actor>::position;
template <class Actor>
using context_of = typename habitat<Actor>::context;

template <class Actor>
concept has_initialize = requires { &Actor::initialize; };
template <class Actor>
concept has_timeout = requires { &Actor::timeout; };
template <class Actor>
concept has_idle = requires { &Actor::idle; };
template <class Actor>
concept hears_refusals = requires { &Actor::refused; };
template <class Actor>
concept limits_agents = requires { &Actor::max_agents; };

template <class Actor>
concept has_mailbox =
    has_timeout<Actor> || has_idle<Actor> || std::tuple_size_v<decltype(all_cases<Actor>())> != 0;

}  // namespace detail
}  // namespace throng

// What depends on no type of the user's is compiled once, for each type of position.
#define THRONG_FOR_GRID_POSITIONS(name) \
  template class name<point>;           \
  template class name<point3>;          \
  template class name<point_n>;
#define THRONG_FOR_ALL_POSITIONS(name) \
  THRONG_FOR_GRID_POSITIONS(name)      \
  template class name<vec2>;           \
  template class name<vec3>;
