#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/actors/packed.hpp"
#include "throng/engine/model_state.hpp"
#include "throng/viewer/json/addresses.hpp"
#include "throng/viewer/json/json.hpp"
#include "throng/viewer/layers/samples.hpp"

namespace throng::view {

/// An actor that has been found, while its block is awake.
struct sighting {
  /// Of its agents, or its neighbors.
  static constexpr std::size_t most_listed = 100;

  actor_kind kind;
  detail::byte_buffer fields = {};
  /// Unless it has no mailbox.
  std::optional<detail::seat_id> seat = {};
  json position = {};
  /// Further keys of its description.
  json more = json::object();

  static sighting of(const detail::occupant& seated);
};

/// One kind of thing to draw. Its calls concern this space's blocks alone.
class layer {
public:
  virtual ~layer() = default;

  virtual layer_samples take_samples(detail::space& home, const framing& frame,
                                     coloring& colors) const = 0;
  /// Judges a block, parked or not, by its identity.
  virtual bool may_hold(const detail::block_identity& block, address actor) const = 0;
  virtual std::optional<sighting> find(const detail::block& block, address actor) const = 0;
  /// For a layer of cells. Nobody, outside it.
  virtual address cell_at(std::int64_t /*x*/, std::int64_t /*y*/,
                          std::optional<std::int32_t> /*z*/) const {
    return {};
  }

  box extent() const { return {0, 0, width, height}; }

  std::string name;
  const char* kind = "";
  bool is_cells = false;
  unsigned world = 0;
  /// 0 where only the actors' positions can tell.
  double width = 0;
  double height = 0;
  std::int32_t depth = 1;
  /// What its actors began as, if all began alike.
  std::optional<actor_kind> usual;
  /// Whether they can `become` something else.
  bool may_change_kind = false;
  bool has_positions = true;
  detail::block_range blocks;

protected:
  /// Joins what `take` makes of each block that is `wanted`, in the order of the blocks.
  layer_samples gather(detail::space& home, detail::function_ref<bool(const detail::block&)> wanted,
                       detail::function_ref<layer_samples(const detail::block&)> take) const;
};

using layer_list = std::vector<std::unique_ptr<layer>>;

/// All spaces call this together. The last is for actors that no other holds, and may be empty.
layer_list layers_of(detail::model_state& model);

/// A `vertex_ref` does not say which graph it leads into, so this is empty if there are several.
graph_blocks only_graph_of(const detail::model_state& model);

// Each adds the layers of one world.
void add_grid(layer_list& all, const detail::behavior_type& type, const detail::grid_layout& grid);
/// These two add none for a world of the other kind.
void add_if_tiled(layer_list& all, const detail::world_base& whole);
void add_if_graph(layer_list& all, const detail::world_base& whole, const detail::looks& rules);
void add_other_actors(layer_list& all, detail::space& home);

using detail::packed;
using detail::unpacked;

}  // namespace throng::view
