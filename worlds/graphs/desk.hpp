#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "throng/worlds/graphs/bulletin.hpp"
#include "throng/worlds/graphs/shard.hpp"

namespace throng::detail {

/// What leads each record of a shard's `changes`.
enum class change_kind : std::uint8_t { add_out, remove_out, add_in, remove_in, death, birth };

/// What a vertex has sent first in this phase.
enum class sending : std::uint8_t { nothing, letter, speech };

/// A thread's place of work on one shard, where what its handlers send and ask for gathers.
class desk final : public workspace {
public:
  static desk& open(host& runtime, shard& home);
  static desk& of(plugger& runtime) {
    return *static_cast<desk*>(static_cast<host&>(runtime).setting);
  }
  /// Hands it all to the shard.
  void close();

  host* runtime = nullptr;
  shard* home = nullptr;

  /// Flat mail along all edges is only noted in its vertex's slot, if it is the first that this
  /// sends. It then goes ahead of all letters, as a bulletin if there is much.
  void* said() const {
    return draft_.data() != nullptr ? draft_.data() + sizeof(bulletin::head) : nullptr;
  }
  sending* sendings() { return sendings_.data(); }

  /// Returns room for the content.
  std::byte* write_letter(vertex_ref to, std::size_t size) {
    std::byte* const letter = lane_of(letters_, to, 1).extend(2 * sizeof(short_slot) + size);
    store_bytes(letter, short_slot{1});
    store_bytes(letter + sizeof(short_slot), slot_of(to));
    return letter + 2 * sizeof(short_slot);
  }
  /// `to` is in order.
  void write_letters(std::span<const vertex_ref> to, const auto& content) {
    scratch_.clear();
    append_encoded(scratch_, content);
    fan_out(letters_, to, scratch_.view());
  }
  /// Turns the shard's bulletin into letters, along those edges that have an end in a shard that
  /// `is_changing`.
  void spell_out_bulletin(const std::vector<bool>& is_changing);

  /// `value` is null for a removal.
  void change_edge(slot_id from, vertex_ref to, const void* value);
  void kill(slot_id slot);
  /// Asks for one end of an edge to be changed.
  void write_change(change_kind kind, vertex_ref end, vertex_ref other,
                    const void* value = nullptr);

  /// Sends off an agent, and returns room for its fields.
  std::byte* write_traveller(std::uint32_t flock, std::uint64_t id, vertex_ref to, bool is_newborn,
                             std::size_t size);
  /// The numbers below `count`, in this phase's order for the shard.
  std::span<const std::uint32_t> shuffled(std::size_t count);

  /// The slots of the vertices that are awake. It takes the place of the last shuffle.
  std::span<const std::uint32_t> list_awake();

  /// For a block that catches what a handler threw; an `input_error` stays one. The slot may be
  /// `no_slot`.
  [[noreturn]] void fail(slot_id slot, std::string_view type) const;

private:
  byte_buffer& lane_of(freight& lanes, vertex_ref to, std::uint64_t heads) const;
  void fan_out(freight& lanes, std::span<const vertex_ref> to, std::span<const std::byte> content);
  void send_speeches();
  void write_bulletin(bool is_full);

  freight speeches_;
  freight letters_;
  freight changes_;
  /// Of a bulletin.
  byte_buffer draft_;
  std::vector<sending> sendings_;
  byte_buffer scratch_;
  std::vector<std::uint32_t> order_;
};

}  // namespace throng::detail
