#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "throng/actors/steps.hpp"

namespace throng {

class context;

/// The base of every behavior. It holds no data and nothing virtual: a subclass declares its fields
/// with THRONG_STATE and hides whichever of these members it needs.
struct behavior {
  /// Runs before the behavior gets any mail.
  void initialize(context& /*self*/) {}
  /// Runs when `period` or `context::set_timeout` is due, after that step's mail.
  void timeout(context& /*self*/) {}
  /// Runs when the silence given to `context::set_idle_timeout` has passed.
  void idle(context& /*self*/) {}
  /// A tuple of `on<Content>(...).then<&handler>()`; the first that matches takes a message.
  static constexpr auto cases() { return std::tuple{}; }
  /// If not zero, `timeout` runs in every step that is a multiple of it, at no cost in memory.
  static constexpr steps period{};
};

namespace detail {

struct behavior_type;

/// Defined in `behavior_type_of.hpp`, which needs `context` first.
template <class Behavior>
const behavior_type& type_of();

template <class Behavior, class... Fields>
decltype(auto) make_behavior(Fields&&... fields) {
  if constexpr (sizeof...(Fields) == 1 && (std::is_same_v<Behavior, std::decay_t<Fields>> && ...)) {
    return (std::forward<Fields>(fields), ...);
  } else if constexpr (sizeof...(Fields) == 0 || !std::is_aggregate_v<Behavior>) {
    return Behavior(std::forward<Fields>(fields)...);
  } else {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
    if constexpr (extension<Behavior> && sizeof...(Fields) > 0) {
      return Behavior{std::forward<Fields>(fields)...};
    } else {
      return Behavior{{}, std::forward<Fields>(fields)...};
    }
#pragma GCC diagnostic pop
  }
}

}  // namespace detail

/// A behavior with its first fields set, in order; one that extends another takes that one first.
template <class Behavior, class... Fields>
Behavior make(Fields&&... fields) {
  return detail::make_behavior<Behavior>(std::forward<Fields>(fields)...);
}

}  // namespace throng
