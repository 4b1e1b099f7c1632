#pragma once

#include <compare>
#include <concepts>
#include <cstdint>

#include "throng/actors/state.hpp"

namespace throng {

/// A length of time. Under the real clock a step lasts `settings::step_seconds`.
struct steps {
  std::int64_t count = 0;
  THRONG_STATE(steps, count)

  constexpr steps() = default;
  constexpr explicit steps(std::integral auto number) : count(static_cast<std::int64_t>(number)) {}
  auto operator<=>(const steps&) const = default;
};

namespace detail {

/// A moment on the runtime's clock: a step under the step clock, a microsecond under the real one.
using tick = std::uint64_t;
inline constexpr tick never = ~tick{0};

}  // namespace detail
}  // namespace throng
