#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <type_traits>

#include "throng/worlds/graphs/combiners.hpp"
#include "throng/worlds/graphs/refs.hpp"
#include "throng/worlds/inhabitants.hpp"

namespace throng {

/// The mail of vertices that send none, and the value of edges that have none.
struct no_value {
  THRONG_STATE(no_value)
};

namespace detail {

template <class T>
struct flatness : std::bool_constant<lies_as_encoded<T>> {};

template <class... Fields>
constexpr std::size_t flat_size(type_list<Fields...> /*fields*/) {
  return (flatness<Fields>::value && ...) ? (sizeof(Fields) + ... + 0) : 0;
}

template <declared T>
struct flatness<T> : std::bool_constant<flat_size(field_types<T>{}) == sizeof(T)> {};
template <class T, std::size_t N>
struct flatness<std::array<T, N>> : flatness<T> {};

/// Numbers, and structs and arrays of them without padding, which are copied as they lie.
template <class T>
concept flat = std::is_trivially_copyable_v<T> && alignof(T) <= 8 && flatness<T>::value;

template <class Mail>
struct mail_traits {
  using content = Mail;
  using entry = std::conditional_t<flat<Mail>, Mail, std::reference_wrapper<const Mail>>;
  using received = std::span<entry>;
};

template <combiner Mail>
struct mail_traits<Mail> {
  using content = typename Mail::value_type;
  using received = content;
};

struct vertex_base : inhabitant {};

}  // namespace detail

/// What a vertex has been sent, without a combiner. It may be reordered. Where `Mail` is more than
/// plain numbers, the elements are references, as in `for (const Mail& each : mail)`.
template <class Mail>
using inbox = typename detail::mail_traits<Mail>::received;

/// The base of what stands at each vertex of a graph. `Mail` is what vertices send each other, or
/// a combiner of that. `Edge` is the value of each edge: a number, which starts as its weight, a
/// `direction`, or a struct of numbers, which may have a static `from_weight(double)`.
template <class Mail = no_value, class Edge = no_value>
struct vertex : detail::vertex_base {
  static_assert(
      std::is_same_v<Edge, no_value> || detail::flat<Edge>,
      "the value of an edge is a number, or a struct of numbers with no padding or alignas");

  using mail_kind = Mail;
  using mail_type = typename detail::mail_traits<Mail>::content;
  using edge_type = Edge;
};

template <class Vertex>
class vertex_context;

namespace detail {

template <class T>
concept vertex_type = std::is_base_of_v<vertex_base, T>;

template <class T>
concept graph_agent = agent_type<T> && vertex_type<typename T::medium>;

template <vertex_type Vertex>
struct habitat<Vertex> {
  using medium = Vertex;
  using position = vertex_label;
  using context = vertex_context<Vertex>;
};

template <graph_agent Agent>
struct habitat<Agent> {
  using medium = typename Agent::medium;
  using position = vertex_label;
  using context = agent_context<medium>;
};

}  // namespace detail
}  // namespace throng
