#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "throng/actors/bytes.hpp"
#include "throng/worlds/graphs/refs.hpp"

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
    std::uint16_t is_full = 0;
    std::uint32_t vertices = 0;
  };

  std::uint32_t vertices;
  const std::byte* contents;
  /// 1 for each vertex that has sent. Null if all have.
  const std::uint8_t* flags;

  /// Nothing, if the cargo is letters.
  static std::optional<bulletin> read(byte_reader in, std::size_t content_size) {
    if (load_bytes<short_slot>(in.next) != mark) return std::nullopt;
    const auto top = load_bytes<head>(in.take(sizeof(head)));
    const std::byte* const contents = in.take(top.vertices * content_size);
    const std::byte* const flags = top.is_full != 0 ? nullptr : in.take(top.vertices);
    return bulletin{top.vertices, contents, reinterpret_cast<const std::uint8_t*>(flags)};
  }

  bool has_sent(slot_id slot) const { return flags == nullptr || flags[slot] != 0; }
};

}  // namespace throng::detail
