#pragma once

#include <cstdint>
#include <functional>

#include "throng/actors/address.hpp"

namespace throng {

/// The mail that one sender has due at one receiver in one step.
struct mail_route {
  address sender;
  address receiver;
  std::uint64_t step = 0;
  /// Random bits, fresh for each seed, step, sender and receiver.
  std::uint64_t chance = 0;
};

/// Orders an actor's mail across senders: the lower rank goes first, and ties go as under `fifo`.
/// It is called from several threads, and must depend on its argument alone.
using scheduler = std::function<std::uint64_t(const mail_route&)>;

}  // namespace throng
