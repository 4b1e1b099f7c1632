#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "throng/worlds/halo.hpp"
#include "throng/worlds/placement.hpp"
#include "throng/worlds/terrain.hpp"
#include "throng/worlds/tile.hpp"
#include "throng/worlds/world_base.hpp"

namespace throng::detail {

/// The run-time face of a type of place. All is null for continuous space.
struct place_kind {
  const behavior_type* type = nullptr;
  std::size_t dimensions = 0;
  bool has_mailbox = false;
  /// Null where there is no limit, no `refused`, and no field to see from afar.
  std::uint32_t (*max_agents)(const void* places, cell_id) = nullptr;
  void (*tell)(void* places, cell_id, refusal) = nullptr;
  const halo_type* halo = nullptr;
  /// Whether a reach has to show agents.
  bool has_onlookers = true;
};

/// A grid of places or a continuous space, with the agents in it. All spaces make each call
/// together, and each works on its own tiles.
template <class Position>
class world final : public world_base {
public:
  using tile_type = tile<Position>;
  using tile_task = function_ref<void(tile<Position>&, host&, std::span<const cargo>)>;
  using tile_reader = function_ref<void(const tile<Position>&)>;

  /// Throws `input_error` for an impossible shape.
  world(space& home, world_shape shape, const place_kind& places, activation order,
        std::uint64_t per_tile);

  /// Makes the tiles of a grid. `fill` gives default-constructed places their first state.
  void lay_places(function_ref<void(void* places, const area<Position>&)> fill)
    requires on_grid<Position>;
  /// Returns the number of their crowd. A continuous space is cut into tiles to suit the first.
  std::uint32_t add_agents(const species<Position>& kind, const placement_plan<Position>& where,
                           agent_maker<Position> make);

  void expect(std::uint64_t agents);

  const world_shape& shape() const { return shape_; }
  const terrain<Position>& land() const { return *land_; }
  const place_kind& places() const { return places_; }
  const std::vector<const species<Position>*>& all_species() const { return species_; }

  /// Both throw `input_error` for a position outside the world. The second lists indexes.
  std::uint64_t tile_with(const Position& at) const;
  std::vector<std::vector<std::uint64_t>> sort_by_tile(std::span<const Position> positions) const;
  /// Nobody, past an edge.
  address address_of_place(const Position& from, const Position& way = {}) const
    requires on_grid<Position>;

  /// One phase in which handlers run, who may look `distance` far.
  void call(double distance, bool may_change_agents, function_ref<void(scene<Position>&)> turns);
  void run(tile_task work, bool is_reading = false);
  /// Whether a landing runs none of the user's handlers, and sends no mail.
  bool lands_quietly() const;

  /// Calls `read` on all threads, for the tiles from `first` up to `end`.
  void read(std::uint64_t first, std::uint64_t end, tile_reader read) const;
  /// Calls `visit` for every tile in order, wherever it is.
  void visit(tile_reader visit) const;

  /// What `read` makes of each tile.
  template <class Reader>
  auto collect(const Reader& reader) const {
    return collect_from<tile<Position>>(reader);
  }

  using world_base::note_changes;
  using world_base::shared_key;

private:
  std::unique_ptr<ground> make_ground(block_id block, void* places) const override;
  std::string geometry() const override;
  std::vector<type_schema> inhabitants() const override;
  bool may_change() const override { return !species_.empty(); }
  void land_changes() override;
  void lay_continuum(std::uint64_t agents);

  world_shape shape_;
  place_kind places_;
  std::optional<terrain<Position>> land_;
  std::vector<const species<Position>*> species_;
};

}  // namespace throng::detail
