#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "throng/actors/state.hpp"

namespace throng {

/// Where an actor gets its mail. It outlives `become` and is never reused. The default is nobody.
struct address {
  std::uint64_t bits = 0;
  THRONG_STATE(address, bits)

  constexpr explicit operator bool() const { return bits != 0; }
  auto operator<=>(const address&) const = default;
};

/// `block.slot`, with a third number where the slot has had earlier occupants.
std::string to_string(address actor);

namespace detail {

// An address is a block and a seat in it. A seat is a slot and the count of its earlier occupants,
// so that slots are reused, addresses are not, and finding an actor needs no search.
using block_id = std::uint64_t;
using seat_id = std::uint32_t;
using slot_id = std::uint32_t;

inline constexpr unsigned slot_bits = 15;
inline constexpr unsigned seat_bits = 28;
inline constexpr block_id block_id_limit = block_id{1} << (64 - seat_bits);
inline constexpr seat_id seat_limit = seat_id{1} << seat_bits;
inline constexpr slot_id slot_limit = slot_id{1} << slot_bits;
/// The most actors that a block starts with; its own newborns may fill as many slots again.
inline constexpr slot_id block_size = slot_limit / 2;
/// Past every slot, even those of a tile of Places, whose seats are slots with no generation.
inline constexpr slot_id no_slot = seat_limit;

constexpr address address_of(block_id block, seat_id seat) { return {block << seat_bits | seat}; }
constexpr block_id block_of(address actor) { return actor.bits >> seat_bits; }
constexpr seat_id seat_of(address actor) { return static_cast<seat_id>(actor.bits % seat_limit); }
constexpr slot_id slot_of(seat_id seat) { return seat % slot_limit; }
constexpr std::uint32_t generation_of(seat_id seat) { return seat >> slot_bits; }

/// The blocks from `first` up to `end`.
struct block_range {
  block_id first = 0;
  block_id end = block_id_limit;
};

// The highest ids are for blocks of services, which come into being when they are first mailed:
// one for each number that can name a space, and below them the keepers of what all spaces share.
inline constexpr block_id first_space_block = block_id_limit - (block_id{1} << 32);
inline constexpr block_id keeper_count = 16;
inline constexpr block_id first_service_block = first_space_block - keeper_count;

constexpr bool is_service_block(block_id block) { return block >= first_service_block; }

}  // namespace detail

/// The actor of a space, which takes requests for its services. The number counts modulo the
/// spaces.
constexpr address space_address(std::uint32_t space) {
  return detail::address_of(detail::first_space_block + space, 0);
}

namespace detail {

/// The sender of mail that comes from outside the run. No actor has this address.
inline constexpr address outsider = address_of(first_space_block, slot_limit - 1);

}  // namespace detail
}  // namespace throng
