#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/worlds/graphs/desk.hpp"
#include "throng/worlds/graphs/vertex_record.hpp"
#include "throng/worlds/world_base.hpp"

namespace throng {

struct graph_options {
  /// The most vertices that a block starts with. 0 leaves it to the engine.
  std::uint64_t per_block = 0;
  /// How many vertices may be added during the run, if that is more than the graph starts with.
  std::uint64_t room_to_grow = 0;
};

namespace detail {

/// The run-time face of a type of vertex.
struct vertex_kind {
  const behavior_type* type = nullptr;
  bool has_mailbox = false;
  /// Null unless the type has one. It runs for the slots from `first` on.
  void (*initialize)(desk&, slot_id first) = nullptr;

  /// These tell whether a checkpoint's mail and edges can be read.
  type_schema (*mail_schema)() = nullptr;
  /// 0 unless mail is flat.
  std::size_t flat_mail_size = 0;
  /// Fills in a bulletin's contents for the vertices whose flags are 0.
  void (*fill_silence)(void* contents, std::span<const std::uint8_t> flags) = nullptr;

  std::size_t edge_size = 0;
  bool keeps_directions = false;
  /// Null if edges start with no value, or with their direction.
  void (*make_edge)(double weight, std::byte* value) = nullptr;
};

/// Throws `input_error` for a weight that the type of edges cannot hold.
[[noreturn]] void refuse_weight(double weight);

/// An agent as cargo is the size of the rest, this, and its fields.
struct graph_ticket {
  std::uint32_t flock = 0;
  std::uint64_t id = 0;
  short_slot slot = 0;
  bool is_newborn = false;
  THRONG_STATE(graph_ticket, flock, id, slot, is_newborn)
};

struct edge_counts {
  std::uint64_t all = 0;
  /// Those with both ends in one block.
  std::uint64_t local = 0;
  THRONG_STATE(edge_counts, all, local)
};

/// A graph, with the agents on it. All spaces make each call together, and each works on its own
/// shards. A call ends by landing the changes that its handlers have asked for.
class graph_world final : public world_base {
public:
  using tile_type = shard;
  using vertex_maker = function_ref<void(void* vertex, const vertex_record&)>;
  using desk_task = function_ref<void(desk&)>;

  graph_world(space& home, const vertex_kind& kind);

  /// In graph_loading.cpp.
  void load(const graph_source& source, const graph_options& options, vertex_maker make);

  const vertex_kind& kind() const { return kind_; }
  bool is_directed() const { return is_directed_; }
  /// Whether each edge is listed alike at both its ends.
  bool is_symmetric() const { return !is_directed_ || kind_.keeps_directions; }

  bool is_capped() const;
  /// Throws `std::invalid_argument` unless it leads into a shard.
  void require_known(vertex_ref vertex) const {
    if (shard_of(vertex) >= tile_count()) refuse_ref();
  }

  /// Delivers the mail, and runs `compute` on the shards that have any or are awake.
  void superstep(function_ref<void(desk&, std::span<const cargo>)> compute);
  void call(desk_task work);
  /// The same on just the shard of one vertex.
  void call_beside(vertex_ref vertex, desk_task work);

  // Agents, in graph_agents.cpp.

  const std::vector<const flock_kind*>& flock_kinds() const { return flock_kinds_; }
  /// Returns the number of its flocks, which a new type gets in every shard.
  std::uint32_t add_flocks(const flock_kind& kind);
  void require_room_for(const flock_kind& kind, std::uint64_t agents) const;
  /// Throws `std::logic_error` for a type that has none.
  std::uint32_t flock_number(const flock_kind& kind) const;
  /// As `call`, and then lands the travellers. It may leave out the shards that have no agents.
  void call_agents(desk_task work, bool on_all);

  // Readings.

  template <class Reader>
  auto collect(const Reader& reader) const {
    return collect_from<shard>(reader);
  }
  void visit(function_ref<void(const shard&)> visitor) const;
  bool is_quiet() const;
  edge_counts count_edges() const;
  /// Throws `input_error` unless a vertex is called so.
  vertex_ref find(const std::string& name) const;

  using world_base::shared_key;

private:
  std::unique_ptr<ground> make_ground(block_id block, void* vertices) const override;
  std::string geometry() const override { return geometry_; }
  std::vector<type_schema> inhabitants() const override;
  bool may_change() const override { return true; }
  void land_changes() override;

  [[noreturn]] static void refuse_ref();
  static void at_desk(ground& home, host& runtime, desk_task work);
  /// In graph_changes.cpp.
  void reshape();
  std::vector<bool> shards_about_to_change();
  void land_travellers();

  const vertex_kind& kind_;
  bool is_directed_ = false;
  std::string geometry_;
  std::vector<const flock_kind*> flock_kinds_;
};

}  // namespace detail
}  // namespace throng
