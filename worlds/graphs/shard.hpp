#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/schedulers/ground.hpp"
#include "throng/worlds/graphs/adjacency.hpp"
#include "throng/worlds/graphs/flock.hpp"
#include "throng/worlds/graphs/routes.hpp"

namespace throng::detail {

class graph_world;

/// Mail wakes a vertex by setting the lowest bit, and none reaches those that are gone.
enum class vertex_status : std::uint8_t { asleep, awake, gone };

/// The first index from `from` on that holds `wanted`, or else the size.
template <class Byte>
slot_id find_byte(std::span<const Byte> all, Byte wanted, slot_id from) {
  if (from == all.size() || all[from] == wanted) [[likely]]
    return from;
  const void* found = std::memchr(&all[from], static_cast<int>(wanted), all.size() - from);
  return static_cast<slot_id>(found == nullptr ? std::ssize(all)
                                               : static_cast<const Byte*>(found) - all.data());
}

/// The part of a graph that one block holds, besides the fields of its vertices.
class shard final : public ground {
public:
  // Its news.
  static constexpr unsigned has_awake = 1;
  static constexpr unsigned has_mail = 2;
  static constexpr unsigned has_changes = 4;
  static constexpr unsigned has_newborns = 8;
  static constexpr unsigned has_agents = 16;

  struct newborn {
    vertex_id id = 0;
    std::vector<std::byte> fields = {};
    THRONG_STATE(newborn, id, fields)
  };

  shard(const graph_world& of, shard_number nth, void* its_vertices);

  const graph_world& whole;
  const shard_number number;
  /// By slot. They are the block's.
  void* vertices;

  std::vector<vertex_id> ids;
  /// Of those that were named in the source.
  std::vector<std::string> names;
  std::vector<vertex_status> status;
  std::uint32_t gone = 0;
  /// `in` is unused where every edge has both its ends in `out`.
  adjacency out;
  adjacency in;

  /// What its vertices have sent since the last superstep began.
  shipment outbox;
  /// What they have asked to change, until the call ends.
  shipment changes;
  std::vector<newborn> newborns;

  /// One for each type of agent in the graph.
  std::vector<std::unique_ptr<flock>> flocks;
  id_source agent_ids;

  slot_id size() const { return static_cast<slot_id>(ids.size()); }
  bool is_gone(slot_id slot) const { return slot >= size() || status[slot] == vertex_status::gone; }
  /// The first from `slot` on that is so, or else `size()`.
  slot_id next_that_is(vertex_status wanted, slot_id slot) const {
    return find_byte<vertex_status>(status, wanted, slot);
  }
  vertex_label label(slot_id slot) const {
    return {ids[slot], slot < names.size() ? std::string_view{names[slot]} : std::string_view{},
            ref_to(number, slot)};
  }
  const adjacency& incoming() const;

  routes& mail_routes();
  void forget_routes() { routes_.reset(); }
  /// Catches up with the graph's types of agents.
  void add_flocks();
  /// Must follow any change of `status`.
  void note_status() { is_any_awake_ = next_that_is(vertex_status::awake, 0) != size(); }

  /// The errand that sends off the outbox.
  static void post(ground& home, host& runtime, std::span<const cargo> none);

  std::uint64_t population() const override;
  std::uint64_t living_places() const override { return size() - gone; }
  seat_id place_count() const override { return size(); }
  address agent_in(seat_id /*seat*/) const override { return {}; }
  void vacate(host& /*runtime*/, seat_id /*seat*/) override {}
  std::uint64_t footprint() const override;
  unsigned news() const override;
  std::uint64_t awaited() const override { return 0; }
  errand next_errand() const override { return outbox.parts.empty() ? nullptr : &post; }
  void open(host& runtime) override;
  void close(host& runtime) override;
  void save(byte_buffer& image) const override;
  void load(byte_reader& image) override;
  void audit(const roster& seated) const override;

private:
  std::uint64_t agent_count() const;

  std::optional<routes> routes_;
  bool is_any_awake_ = false;
};

}  // namespace throng::detail
