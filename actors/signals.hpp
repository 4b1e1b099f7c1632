#pragma once

#include <array>
#include <cstddef>

#include "throng/actors/address.hpp"
#include "throng/actors/state_type.hpp"

// A signal is a multicast without content: a spike, a contact, a sign of life. Whether an actor
// signals is often as good as random, and a mispredicted branch costs more than the send. So a
// sweep only notes its signals, without a branch, and they are posted together before other mail.

namespace throng::detail {

struct signal_queue {
  static constexpr std::size_t capacity = 256;

  struct signal {
    const state_type* type;
    seat_id from;
  };

  std::array<signal, capacity> signals;
  /// What the last sweep has left unposted.
  std::size_t count = 0;
  /// Below `capacity`; 0 where each must be posted before the next actor's handler runs.
  std::size_t most_waiting = 0;

  /// Writes a signal after the first `noted` and returns the new count. A null type is no signal.
  [[gnu::always_inline]] std::size_t note(std::size_t noted, const state_type* type, seat_id from) {
    if (__builtin_constant_p(type == nullptr) && type == nullptr) return noted;
    // Hidden from the optimizer, which would thread this back into the handler's branch.
    asm("" : "+r"(type));
    signals[noted].type = type;
    signals[noted].from = from;
    return noted + (type != nullptr ? 1 : 0);
  }
};

/// A sweep's part of the queue, apart so that it can stay in registers.
struct held_signals {
  std::size_t noted = 0;
  /// The running handler's.
  const state_type* latest = nullptr;
};

}  // namespace throng::detail
