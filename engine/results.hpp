#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace throng {

/// A result that is several counts, each under a name.
using named_counts = std::vector<std::pair<std::string, std::int64_t>>;
/// An integer is a `std::uint64_t` only if it is too large for the first.
using result_value = std::variant<std::int64_t, double, std::string, std::uint64_t, named_counts>;
using named_result = std::pair<std::string, result_value>;

namespace detail {

template <class Value>
result_value as_result(const Value& value) {
  if constexpr (std::is_same_v<Value, result_value>) {
    return std::visit([](const auto& held) { return as_result(held); }, value);
  } else if constexpr (std::is_same_v<Value, named_counts>) {
    return value;
  } else if constexpr (std::is_floating_point_v<Value>) {
    return static_cast<double>(value);
  } else if constexpr (std::is_integral_v<Value>) {
    if (std::in_range<std::int64_t>(+value)) return static_cast<std::int64_t>(value);
    return static_cast<std::uint64_t>(value);
  } else {
    static_assert(std::is_constructible_v<std::string, Value>,
                  "a result or an observation is one number, one string or named_counts");
    return std::string{value};
  }
}

}  // namespace detail

}  // namespace throng
