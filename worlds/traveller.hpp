#pragma once

#include <cstdint>

#include "throng/worlds/scene.hpp"
#include "throng/worlds/screening.hpp"
#include "throng/worlds/world.hpp"

// An agent as cargo is a traveller: its ticket, any luggage, and its fields.
namespace throng::detail {

template <class Position>
struct ticket {
  std::uint32_t crowd;
  std::uint64_t id;
  Position at;
  bool is_newborn;

  static ticket read(byte_reader& in) {
    return {decoded<std::uint32_t>(in), decoded<std::uint64_t>(in), decoded<Position>(in),
            decoded<bool>(in)};
  }

  /// Sends the agent to the tile of `at`. `write_rest(lane)` adds what follows the ticket.
  void send(const world<Position>& whole, host& runtime, const auto& write_rest) const {
    byte_buffer& lane = runtime.cargo_out.lane_to(whole.block_of_tile(whole.land().tile_at(at)), 1);
    const bool is_measured = whole.door() != nullptr;
    if (is_measured) lane.extend(sizeof(traveller_size));
    const std::size_t start = lane.size();
    append_encoded(lane, crowd, id, at, is_newborn);
    write_rest(lane);
    if (!is_measured) return;
    encode_at(lane.data() + start - sizeof(traveller_size), traveller_size{lane.size() - start});
  }

  void land(scene<Position>& here, byte_reader& rest) const {
    auto& agents = *here.home->crowds[crowd];
    here.admit(agents, id, at, is_newborn ? nullptr : &rest);
    agents.load_fields(rest);
  }
};

}  // namespace throng::detail
