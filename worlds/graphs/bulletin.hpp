#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "throng/schedulers/freight.hpp"
#include "throng/worlds/graphs/adjacency.hpp"

// Mail between vertices takes two forms, each with its own cargo.
//
// A *letter* is a count, that many slots of the receiving shard, and the content. A *bulletin*
// holds what each vertex of a shard sends along all its edges. It is written once for all shards,
// and they look up in it what their own edges bring.
namespace throng::detail {

struct bulletin {
  /// No letter starts so.
  static constexpr short_slot mark = 0;

  /// The contents behind it are aligned for any number.
  struct head {
    short_slot start = mark;
    /// Whether every vertex has sent, so that no flags follow the contents.
    std::uint8_t is_full = 0;
    /// Whether a slot, a flag and a content follow for just the vertices that one reader needs.
    std::uint8_t is_extract = 0;
    std::uint32_t vertices = 0;
  };

  std::uint32_t vertices;
  const std::byte* contents;
  /// 1 for each vertex that has sent. Null if all have.
  const std::uint8_t* flags;

  /// Nothing, if the cargo is letters. An extract is laid out in `room`.
  static std::optional<bulletin> read(byte_reader in, std::size_t content_size, byte_buffer& room);
  /// Gives extracts to the readers that have few edges from a shard. Otherwise each would fetch
  /// the whole of every bulletin that has gone to disk.
  static shipment with_extracts(shipment outbox, const adjacency& edges, block_id first_block,
                                std::size_t shards, std::size_t content_size);

  bool has_sent(slot_id slot) const { return flags == nullptr || flags[slot] != 0; }
};

}  // namespace throng::detail
