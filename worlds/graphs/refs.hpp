#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "throng/actors/address.hpp"
#include "throng/actors/state_kinds.hpp"
#include "throng/worlds/graphs/source.hpp"

namespace throng {

/// Where a vertex is in its graph: what edges lead to, and what mail is sent to. It is the same on
/// every layout, and is never reused. The default is nowhere.
struct vertex_ref {
  std::uint32_t bits = ~std::uint32_t{0};
  THRONG_STATE(vertex_ref, bits)

  constexpr explicit operator bool() const { return *this != vertex_ref{}; }
  auto operator<=>(const vertex_ref&) const = default;
};

/// What a vertex is called.
struct vertex_label {
  vertex_id id = 0;
  /// Empty if it goes by its id.
  std::string_view name = {};
  vertex_ref ref = {};

  std::string text() const { return name.empty() ? std::to_string(id) : std::string{name}; }
};

/// As the value of edges, this joins vertices both ways whichever way the graph's edge runs.
enum class direction : std::uint8_t { out = 1, in = 2, both = 3 };

constexpr bool leads_out(direction ways) { return ways != direction::in; }

namespace detail {

template <>
inline constexpr bool lies_as_encoded<vertex_ref> = true;

/// A shard is the part of a graph that one block holds.
using shard_number = std::uint32_t;
/// A vertex's slot, where many are stored.
using short_slot = std::uint16_t;

/// The last number would make a ref to nowhere.
inline constexpr shard_number most_shards = (shard_number{1} << (32 - slot_bits)) - 1;

constexpr vertex_ref ref_to(shard_number shard, slot_id slot) {
  return {shard << slot_bits | slot};
}
constexpr shard_number shard_of(vertex_ref vertex) { return vertex.bits >> slot_bits; }
constexpr short_slot slot_of(vertex_ref vertex) {
  return static_cast<short_slot>(slot_of(vertex.bits));
}

constexpr direction reversed(direction ways) {
  return ways == direction::both ? ways : (leads_out(ways) ? direction::in : direction::out);
}

}  // namespace detail
}  // namespace throng
