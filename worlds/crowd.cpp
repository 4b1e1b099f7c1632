#include "throng/worlds/crowd.hpp"

#include <algorithm>

#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/memory.hpp"

namespace throng::detail {

template <class Position>
void crowd<Position>::reserve(std::size_t count) {
  if (count <= ids.capacity()) return;
  if (count >= std::numeric_limits<agent_index>::max() / 2) {
    throw resource_error("a tile holds 2 billion agents of one type at most");
  }
  note_allocation(count * (sizeof(std::uint64_t) + 2 * sizeof(Position) + kind->size));
  reserve_in_huge_pages(ids, count);
  reserve_in_huge_pages(positions, count);
  reserve_fields(count);
}

template <class Position>
void crowd<Position>::reserve_births() {
  const std::size_t count = 2 * births.size() + 8;
  note_allocation(count * (sizeof(birth) + kind->size));
  births.reserve(count);
}

template <class Position>
bool crowd<Position>::give_back_room() {
  constexpr std::size_t always_kept = 256;
  if (8 * ids.size() + always_kept >= ids.capacity()) return false;
  if (!is_moving) destinations.clear();
  const auto shrink = [](auto&... columns) { (columns.shrink_to_fit(), ...); };
  shrink(ids, positions, seats, gone, births, destinations, leavers);
  return true;
}

template <class Position>
void crowd<Position>::start_moving() {
  if (std::exchange(is_moving, true)) return;
  // The two columns trade places when the moves land, so they grow together.
  destinations.clear();
  destinations.reserve(ids.capacity());
  destinations.assign(positions.begin(), positions.end());
}

template <class Position>
void crowd<Position>::assign(const crowd& other) {
  number = other.number;
  ids = other.ids;
  positions = other.positions;
  gone = other.gone;
  assign_fields(other);
}

template <class Position>
void crowd<Position>::save(byte_buffer& out) const {
  append_encoded(out, ids, positions, seats, gone, births, is_moving, leavers);
  if (is_moving) append_encoded(out, destinations);
  save_all_fields(out);
}

template <class Position>
void crowd<Position>::load(byte_reader& in) {
  // With room for those who are about to arrive.
  byte_reader ahead = in;
  const auto count = std::min<std::uint64_t>(decoded<std::uint64_t>(ahead), in.left);
  reserve(count + count / 16);
  decode_each{in}(ids, positions, seats, gone, births, is_moving, leavers);
  if (is_moving) {
    destinations.reserve(ids.capacity());
    decode(in, destinations);
  }
  load_all_fields(in);
}

THRONG_FOR_ALL_POSITIONS(crowd)

}  // namespace throng::detail
