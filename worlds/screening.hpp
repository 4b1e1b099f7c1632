#pragma once

#include <cstdint>
#include <span>

#include "throng/actors/decode.hpp"
#include "throng/schedulers/ground.hpp"

namespace throng::detail {

/// Leads each agent that may have to wait at the door, so that it can be passed on unread.
using traveller_size = std::uint64_t;

/// Offers each traveller to `take(sender, bytes)`. Those that it declines go to the door, as cargo
/// from the tile to itself.
void screen_travellers(host& runtime, std::span<const cargo> received, const auto& take) {
  byte_buffer fetched;
  for (const cargo& each : received) {
    for (byte_reader all = each.reader(fetched); all.left != 0;) {
      const std::byte* const start = all.next;
      const auto size = decoded<traveller_size>(all);
      if (take(each.from, byte_reader{all.take(size), size})) continue;
      runtime.cargo_out.lane_to(runtime.block).put(start, sizeof size + size);
    }
  }
}

}  // namespace throng::detail
