#pragma once

#include <string>

#include "throng/actors/state_kinds.hpp"

namespace throng::detail {

/// The run-time face of a message's content or of a behavior. Its address is the type's identity.
struct state_type {
  /// As declared, so that it is the same under every compiler.
  std::string (*name)();
  /// The type that this one extends.
  const state_type* base;

  bool is_or_extends(const state_type* other) const {
    return this == other || (base != nullptr && base->is_or_extends(other));
  }
};

template <class T>
std::string declared_name() {
  if constexpr (protobuf_state<T>) {
    return std::string{T::default_instance().GetTypeName()};
  } else {
    static_assert(declared<T>,
                  "a behavior or a message needs THRONG_STATE, unless it is a Protobuf message");
    return T::throng_name;
  }
}

template <class T>
inline constexpr state_type state_type_of{&declared_name<T>, nullptr};

template <extension T>
inline constexpr state_type state_type_of<T>{&declared_name<T>,
                                             &state_type_of<typename T::throng_base>};

}  // namespace throng::detail
