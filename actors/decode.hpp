#pragma once

#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "throng/actors/bytes.hpp"
#include "throng/actors/protobuf.hpp"
#include "throng/actors/state_kinds.hpp"

namespace throng::detail {

/// Overwrites `value` with what `encode` wrote.
template <class T>
void decode(byte_reader& in, T& value);

template <class T>
T decoded(byte_reader& in) {
  T value{};
  decode(in, value);
  return value;
}

struct decode_each {
  byte_reader& in;

  void operator()(auto&... values) const { (decode(in, values), ...); }
};

template <class T>
void decode_elements(byte_reader& in, T& elements) {
  using element = typename T::value_type;
  if constexpr (bulk_container<T>) {
    in.get(elements.data(), elements.size() * sizeof(element));
  } else if constexpr (std::is_same_v<element, bool>) {
    for (auto&& each : elements) each = decoded<bool>(in);
  } else {
    for (element& each : elements) decode(in, each);
  }
}

template <class T>
void decode_container(byte_reader& in, T& container) {
  auto count = decoded<std::uint64_t>(in);
  if (count > in.left && !std::is_empty_v<typename T::value_type>) throw_damaged_bytes();
  if constexpr (!bulk_container<T>) container.clear();
  if constexpr (requires { typename T::mapped_type; }) {
    using entry = std::pair<typename T::key_type, typename T::mapped_type>;
    for (; count != 0; --count) container.emplace_hint(container.end(), decoded<entry>(in));
  } else if constexpr (requires { typename T::key_type; }) {
    using key = typename T::key_type;
    for (; count != 0; --count) container.emplace_hint(container.end(), decoded<key>(in));
  } else {
    container.resize(count);
    decode_elements(in, container);
  }
}

/// For a container whose size is known. Its bytes are no bound on that if its elements take none.
void decode_sized(byte_reader& in, auto& container, std::size_t size) {
  if (byte_reader ahead = in; decoded<std::uint64_t>(ahead) != size) throw_damaged_bytes();
  decode(in, container);
}

template <std::size_t Index = 0, class Variant>
void decode_alternative(byte_reader& in, Variant& value, std::size_t index) {
  if constexpr (Index == std::variant_size_v<Variant>) {
    throw_damaged_bytes();
  } else if (index == Index) {
    decode(in, value.template emplace<Index>());
  } else {
    decode_alternative<Index + 1>(in, value, index);
  }
}

template <class T>
inline void decode(byte_reader& in, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = *in.take(1) != std::byte{0};
  } else if constexpr (scalar_state<T>) {
    in.get(&value, sizeof value);
  } else if constexpr (declared<T>) {
    check_declaration<T>();
    if constexpr (extension<T>) decode<typename T::throng_base>(in, value);
    value.throng_fields(decode_each{in});
  } else if constexpr (protobuf_state<T>) {
    const auto size = decoded<std::uint64_t>(in);
    read_protobuf(value, in.take(size), size);
  } else if constexpr (optional_state<T>) {
    value.reset();
    if (decoded<bool>(in)) decode(in, value.emplace());
  } else if constexpr (variant_state<T>) {
    decode_alternative(in, value, decoded<std::uint16_t>(in));
  } else if constexpr (array_state<T>) {
    decode_elements(in, value);
  } else if constexpr (tuple_state<T>) {
    std::apply(decode_each{in}, value);
  } else if constexpr (container_state<T> && !unordered_container<T>) {
    decode_container(in, value);
  } else if constexpr (adaptor_state<T>) {
    decode(in, value.*adaptor_access<T>::container);
  } else if constexpr (!std::is_same_v<T, std::monostate>) {
    refuse_as_state<T>();
  }
}

}  // namespace throng::detail
