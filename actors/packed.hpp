#pragma once

#include <cstddef>
#include <string>

#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"

namespace throng::detail {

/// Any state as a string of bytes, for another space.
template <class T>
std::string packed(const T& value) {
  std::string bytes(encoded_size(value), '\0');
  encode_at(reinterpret_cast<std::byte*>(bytes.data()), value);
  return bytes;
}

template <class T>
T unpacked(const std::string& bytes) {
  byte_reader in{reinterpret_cast<const std::byte*>(bytes.data()), bytes.size()};
  return decoded<T>(in);
}

}  // namespace throng::detail
