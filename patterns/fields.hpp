#pragma once

#include <type_traits>

#include "throng/patterns/constraint.hpp"

namespace throng {
namespace detail {

/// Reads a data member, or calls a getter as Protobuf messages have them.
template <class Member, class Owner>
constexpr decltype(auto) read_member(const Owner& owner, Member member) {
  if constexpr (std::is_member_function_pointer_v<Member>) {
    return (owner.*member)();
  } else {
    return (owner.*member);
  }
}

template <class Owner, class Field, class Rule>
struct field_constraint : constraint {
  static constexpr bool reads_actor = Rule::reads_actor;
  static constexpr bool sees_header = true;
  Field Owner::* field;
  Rule rule;

  template <class Value>
  constexpr bool operator()(const Value& value, const auto& actor) const {
    if constexpr (std::is_base_of_v<Owner, Value>) {
      return meets(rule, read_member<Field Owner::*, Owner>(value, field), actor);
    } else if constexpr (has_header<Value>) {
      return (*this)(value.content, actor);
    } else {
      static_assert(std::is_base_of_v<Owner, Value>,
                    "where() names a field of neither the header nor this content");
      return false;
    }
  }
};

template <class Member>
struct own_field {
  Member member;
};

template <class Operand>
inline constexpr bool is_own_field = false;
template <class Member>
inline constexpr bool is_own_field<own_field<Member>> = true;

template <class Operand>
constexpr decltype(auto) operand_value(const Operand& operand, const auto& actor) {
  if constexpr (is_own_field<Operand>) {
    return read_member(actor, operand.member);
  } else {
    return operand;
  }
}

}  // namespace detail

/// Applies constraints to one field of the header, the content or a nested struct.
template <class Owner, class Field, is_constraint... Rules>
constexpr auto where(Field Owner::* field, const Rules&... rules) {
  using rule = decltype(pattern(rules...));
  return detail::field_constraint<Owner, Field, rule>{{}, field, pattern(rules...)};
}

/// Picks the getter of a repeated Protobuf field that returns all its elements.
template <class Owner, class Elements, is_constraint... Rules>
constexpr auto where(const Elements& (Owner::*getter)() const, const Rules&... rules) {
  using rule = decltype(pattern(rules...));
  return detail::field_constraint<Owner, const Elements&() const, rule>{
      {}, getter, pattern(rules...)};
}

/// An operand that is read from the receiving actor each time a message is offered.
template <class Actor, class Field>
constexpr auto own(Field Actor::* field) {
  return detail::own_field<Field Actor::*>{field};
}

}  // namespace throng
