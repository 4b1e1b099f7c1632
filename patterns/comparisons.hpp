#pragma once

#include <concepts>
#include <type_traits>
#include <utility>
#include <variant>

#include "throng/patterns/constraint.hpp"
#include "throng/patterns/fields.hpp"

namespace throng {
namespace detail {

// Mixed signedness compares by value, so that -1 is lower than 1U. Unary + turns the character
// types, which std::cmp_less refuses, into integers. An empty optional is neither lower nor higher.
template <class A, class B>
constexpr bool lower(const A& a, const B& b) {
  if constexpr (std::integral<A> && std::integral<B>) {
    return std::cmp_less(+a, +b);
  } else if constexpr (requires { a.has_value(); }) {
    return a.has_value() && lower(*a, b);
  } else if constexpr (requires { b.has_value(); }) {
    return b.has_value() && lower(a, *b);
  } else {
    return a < b;
  }
}

template <class A, class B>
constexpr bool equal(const A& a, const B& b) {
  if constexpr (std::integral<A> && std::integral<B>) {
    return std::cmp_equal(+a, +b);
  } else {
    return a == b;
  }
}

/// A lookup would convert a number to the key's type, which may make it another number.
template <class Set, class Value>
concept can_look_up = requires(const Set& set, const Value& value) {
  set.contains(value);
} && (!std::is_arithmetic_v<Value> || std::is_same_v<Value, typename Set::key_type>);

enum class relation : unsigned char { equal, lower, higher, member };

template <relation Relation, class Operand>
struct comparison : constraint {
  static constexpr bool reads_actor = is_own_field<Operand>;
  Operand operand;

  constexpr bool operator()(const auto& value, const auto& actor) const {
    const auto& reference = operand_value(operand, actor);
    if constexpr (Relation == relation::lower) {
      return lower(value, reference);
    } else if constexpr (Relation == relation::higher) {
      return lower(reference, value);
    } else if constexpr (Relation == relation::equal || requires { value == reference; }) {
      return equal(value, reference);
    } else if constexpr (can_look_up<std::decay_t<decltype(reference)>,
                                     std::decay_t<decltype(value)>>) {
      return reference.contains(value);
    } else {
      for (const auto& candidate : reference) {
        if (equal(value, candidate)) return true;
      }
      return false;
    }
  }
};

struct null_test : constraint {
  template <class Value>
  constexpr bool operator()(const Value& value) const {
    if constexpr (requires { value.valueless_by_exception(); }) {
      return std::holds_alternative<std::monostate>(value);
    } else {
      static_assert(std::is_class_v<Value>,
                    "is_null() is for an address, a message id, an optional or a variant");
      return !value;
    }
  }
};

template <class T>
struct instance_test : constraint {
  template <class Value>
  constexpr bool operator()(const Value& value) const {
    if constexpr (requires { value.valueless_by_exception(); }) {
      return std::visit(*this, value);
    } else if constexpr (requires { value.template is<T>(); }) {
      return value.template is<T>();
    } else if constexpr (requires { value.has_value(); } && !std::is_same_v<T, Value>) {
      return value.has_value() && (*this)(*value);
    } else {
      return std::is_same_v<T, Value> || std::is_base_of_v<T, Value>;
    }
  }
};

}  // namespace detail

template <class Operand>
constexpr auto is_equal(Operand operand) {
  return detail::comparison<detail::relation::equal, Operand>{{}, std::move(operand)};
}

template <class Operand>
constexpr auto is_different(Operand operand) {
  return !is_equal(std::move(operand));
}

template <class Operand>
constexpr auto is_higher(Operand operand) {
  return detail::comparison<detail::relation::higher, Operand>{{}, std::move(operand)};
}

template <class Operand>
constexpr auto is_lower(Operand operand) {
  return detail::comparison<detail::relation::lower, Operand>{{}, std::move(operand)};
}

/// Equal to one of the operands, or to an element of one that is a collection.
template <class... Operands>
constexpr auto is_one_of(Operands... operands) {
  return (detail::comparison<detail::relation::member, Operands>{{}, std::move(operands)} || ...);
}

/// No address, no message id, an empty optional, or a variant that holds `std::monostate`.
constexpr auto is_null() { return detail::null_test{}; }

/// The value, or what a variant, an optional or `anything` holds, is a T or derives from one.
template <class T>
constexpr auto is_instance() {
  return detail::instance_test<T>{};
}

}  // namespace throng
