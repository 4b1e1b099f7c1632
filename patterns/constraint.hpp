#pragma once

#include <concepts>
#include <type_traits>

namespace throng {

/// The base of every constraint. One of your own adds `bool operator()(const Value&) const`, or
/// sets `reads_actor` and takes the receiving actor as a second argument.
struct constraint {
  /// Whether the verdict can change with the actor's fields, so that waiting mail needs another
  /// look.
  static constexpr bool reads_actor = false;
  /// Whether it is given a whole message, header included, rather than the content alone.
  static constexpr bool sees_header = false;
};

template <class C>
concept is_constraint = std::derived_from<C, constraint>;

namespace detail {

template <class T>
concept has_header = requires { typename T::throng_content; };

struct no_actor {};

}  // namespace detail

/// Whether `value` meets `rule`, for the actor whose fields `own` refers to.
template <is_constraint C, class Value, class Actor = detail::no_actor>
constexpr bool meets(const C& rule, const Value& value, const Actor& actor = {}) {
  if constexpr (detail::has_header<Value> && !C::sees_header) {
    return meets(rule, value.content, actor);
  } else if constexpr (requires { rule(value, actor); }) {
    return rule(value, actor);
  } else {
    return rule(value);
  }
}

namespace detail {

template <class Left, class Right, bool Both>
struct junction : constraint {
  static constexpr bool reads_actor = Left::reads_actor || Right::reads_actor;
  static constexpr bool sees_header = true;
  Left left;
  Right right;

  constexpr bool operator()(const auto& value, const auto& actor) const {
    return meets(left, value, actor) == Both ? meets(right, value, actor) : !Both;
  }
};

template <class Rule>
struct negation : constraint {
  static constexpr bool reads_actor = Rule::reads_actor;
  static constexpr bool sees_header = true;
  Rule rule;

  constexpr bool operator()(const auto& value, const auto& actor) const {
    return !meets(rule, value, actor);
  }
};

template <class Rule, bool Every>
struct quantifier : constraint {
  static constexpr bool reads_actor = Rule::reads_actor;
  Rule rule;

  constexpr bool operator()(const auto& collection, const auto& actor) const {
    for (const auto& element : collection) {
      if (meets(rule, element, actor) != Every) return !Every;
    }
    return Every;
  }
};

struct no_constraint : constraint {
  constexpr bool operator()(const auto& /*value*/) const { return true; }
};

template <class Predicate, bool ReadsActor>
struct predicate : constraint {
  static constexpr bool reads_actor = ReadsActor;
  Predicate holds;

  constexpr bool operator()(const auto& value, const auto& actor) const {
    if constexpr (ReadsActor) {
      return holds(value, actor);
    } else {
      return holds(value);
    }
  }
};

}  // namespace detail

template <is_constraint Left, is_constraint Right>
constexpr auto operator&&(const Left& left, const Right& right) {
  return detail::junction<Left, Right, true>{{}, left, right};
}

template <is_constraint Left, is_constraint Right>
constexpr auto operator||(const Left& left, const Right& right) {
  return detail::junction<Left, Right, false>{{}, left, right};
}

template <is_constraint Rule>
constexpr auto operator!(const Rule& rule) {
  return detail::negation<Rule>{{}, rule};
}

/// Every element of a collection meets `rule`; true of an empty one.
template <is_constraint Rule>
constexpr auto all(const Rule& rule) {
  return detail::quantifier<Rule, true>{{}, rule};
}

/// At least one element of a collection meets `rule`.
template <is_constraint Rule>
constexpr auto some(const Rule& rule) {
  return detail::quantifier<Rule, false>{{}, rule};
}

/// A constraint from a function of the value.
template <class Predicate>
constexpr auto satisfies(Predicate holds) {
  return detail::predicate<Predicate, false>{{}, holds};
}

/// A constraint from a function of the value and the receiving actor.
template <class Predicate>
constexpr auto satisfies_with_actor(Predicate holds) {
  return detail::predicate<Predicate, true>{{}, holds};
}

/// Several constraints on one value, all of which must hold.
template <is_constraint... Rules>
constexpr auto pattern(const Rules&... rules) {
  if constexpr (sizeof...(Rules) == 0) {
    return detail::no_constraint{};
  } else {
    return (rules && ...);
  }
}

/// The value matches a `pattern` or a `regex`.
template <is_constraint Pattern>
constexpr Pattern matches(Pattern nested) {
  return nested;
}

}  // namespace throng
