// Layers of vertices, and of the agents on them.

#include <algorithm>
#include <cmath>

#include "throng/viewer/layers/layer.hpp"
#include "throng/viewer/layers/vertex_positions.hpp"
#include "throng/worlds/graphs/graph_world.hpp"

namespace throng::view {
namespace {

using detail::shard;
using detail::slot_id;

graph_blocks blocks_of(const detail::graph_world& graph) {
  return {graph.block_of_tile(0), graph.tile_count()};
}

class graph_layer : public layer {
protected:
  graph_layer(const detail::graph_world& of, const detail::looks& rules)
      : whole(of), positions(of, rules) {
    has_positions = positions.are_given();
    blocks = {whole.block_of_tile(0), whole.block_of_tile(whole.tile_count())};
    for (std::uint64_t nth = 0; !has_positions && nth != whole.tile_count(); ++nth) {
      width = std::max(width, positions.square_of(nth).right);
      height = std::max(height, positions.square_of(nth).bottom);
    }
  }

  static const shard& shard_in(const detail::block& one) {
    return static_cast<const shard&>(*one.land);
  }
  address address_of(vertex_ref vertex) const {
    return blocks_of(whole).address_of(vertex).value_or(address{});
  }
  bool may_show(const detail::block& one, const box& view) const {
    return has_positions || view.meets(positions.square_of(one.identity.id - blocks.first));
  }

  /// Returns whether it has added a dot, whose shade is still to come.
  static bool add_dot(layer_samples& to, const framing& frame, vec2 at, std::uint64_t id) {
    if (!std::isfinite(at.x) || !std::isfinite(at.y)) return false;
    to.bounds.take_in({at.x, at.y, at.x, at.y});
    if (!frame.view.holds(at.x, at.y)) return false;
    to.spots.dots.push_back({.x = static_cast<float>(at.x - frame.origin.x),
                             .y = static_cast<float>(at.y - frame.origin.y),
                             .address = id});
    return true;
  }

  const detail::graph_world& whole;
  const vertex_positions positions;
};

class vertices_layer final : public graph_layer {
public:
  vertices_layer(const detail::graph_world& of, const detail::looks& rules)
      : graph_layer(of, rules) {
    name = whole.kind().type->name();
    kind = "vertices";
    usual = actor_kind::of(*whole.kind().type);
  }

  layer_samples take_samples(detail::space& home, const framing& frame,
                             coloring& colors) const override {
    const sampler& take = colors.for_kind(*usual);
    // Where far too many are sure to be in view, most are not even looked at.
    std::uint64_t surely_in_view = 0;
    const auto is_wanted = [&](const detail::block& each) {
      if (!has_positions && frame.view.holds(extent())) surely_in_view += each.places();
      return may_show(each, frame.view);
    };
    return gather(home, is_wanted, [&](const detail::block& each) {
      const shard& here = shard_in(each);
      const std::uint64_t stride = dot_list::thinning_for(surely_in_view * home.space_count());
      layer_samples taken{.spots = {.thinning = stride}};
      for (slot_id slot = 0; slot < here.size(); slot += static_cast<slot_id>(stride)) {
        const std::uint64_t id = each.identity.origin.bits + slot;
        if (here.is_gone(slot) || !add_dot(taken, frame, positions.of(here, slot), id)) continue;
        taken.spots.dots.back().shade = take(each.actors.in_slot(slot).actor, nullptr, id);
        if (stride == 1) add_edges(here, slot, id, taken.spots);
      }
      return taken;
    });
  }

  bool may_hold(const detail::block_identity& one, address actor) const override {
    return one.id == detail::block_of(actor);
  }

  std::optional<sighting> find(const detail::block& one, address actor) const override {
    const shard& here = shard_in(one);
    const slot_id slot = detail::seat_of(actor);
    if (here.is_gone(slot)) return std::nullopt;
    sighting seen = sighting::of(one.actors.in_slot(slot));
    if (const vec2 at = positions.of(here, slot); !std::isnan(at.x + at.y))
      seen.position = {at.x, at.y};
    json neighbors = json::array();
    for (const vertex_ref other : here.out.of(slot)) {
      if (neighbors.size() != sighting::most_listed)
        neighbors.push_back(to_string(address_of(other)));
    }
    seen.more["vertex"] = {{"label", here.label(slot).text()},
                           {"is_awake", here.status[slot] == detail::vertex_status::awake},
                           {"degree", here.out.degree(slot)},
                           {"neighbors", neighbors}};
    seen.more["agents"] = agents_on(here, slot);
    return seen;
  }

private:
  void add_edges(const shard& here, slot_id slot, std::uint64_t id, dot_list& to) const {
    for (const vertex_ref other : here.out.of(slot)) {
      const std::uint64_t far = address_of(other).bits;
      if (to.edges.size() == dot_list::most_edges) return;
      if (!whole.is_symmetric() || id < far) to.edges.emplace_back(id, far);
    }
  }

  json agents_on(const shard& here, slot_id slot) const {
    json listed = json::array();
    for (std::size_t number = 0; number != here.flocks.size(); ++number) {
      const detail::flock& agents = *here.flocks[number];
      for (std::size_t nth = 0; nth != agents.ids.size() && listed.size() != sighting::most_listed;
           ++nth) {
        if (agents.slots[nth] != slot || agents.ids[nth] == 0) continue;
        listed.push_back({{"address", to_string(address{agents.ids[nth]})},
                          {"behavior", whole.flock_kinds()[number]->schema().name}});
      }
    }
    return listed;
  }
};

class flock_layer final : public graph_layer {
public:
  flock_layer(const detail::graph_world& of, const detail::looks& rules, std::size_t flock)
      : graph_layer(of, rules), flock_(flock), type_(*of.flock_kinds()[flock]) {
    name = type_.schema().name;
    kind = "agents";
    usual = actor_kind::of(type_);
  }

  layer_samples take_samples(detail::space& home, const framing& frame,
                             coloring& colors) const override {
    const sampler& take = colors.for_kind(*usual);
    return gather(
        home, [&](const detail::block& each) { return may_show(each, frame.view); },
        [&](const detail::block& each) {
          const shard& here = shard_in(each);
          const detail::flock& agents = *here.flocks[flock_];
          layer_samples taken;
          for (std::size_t nth = 0; nth < agents.ids.size(); nth += taken.spots.thinning) {
            const std::uint64_t id = agents.ids[nth];
            if (id == 0 || !add_dot(taken, frame, positions.of(here, agents.slots[nth]), id))
              continue;
            taken.spots.dots.back().shade =
                take(static_cast<const std::byte*>(agents.first_fields()) + nth * type_.size,
                     nullptr, id);
            taken.spots.keep_within_limits();
          }
          return taken;
        });
  }

  bool may_hold(const detail::block_identity& /*one*/, address /*actor*/) const override {
    return true;
  }

  std::optional<sighting> find(const detail::block& one, address actor) const override {
    const detail::flock& agents = *shard_in(one).flocks[flock_];
    const auto nth =
        static_cast<std::size_t>(std::ranges::find(agents.ids, actor.bits) - agents.ids.begin());
    if (nth == agents.ids.size()) return std::nullopt;
    sighting seen{.kind = *usual};
    agents.save_fields(nth, seen.fields);
    if (const vec2 at = positions.of(shard_in(one), agents.slots[nth]); !std::isnan(at.x + at.y))
      seen.position = {at.x, at.y};
    return seen;
  }

private:
  std::size_t flock_;
  const detail::flock_kind& type_;
};

}  // namespace

graph_blocks only_graph_of(const detail::model_state& model) {
  std::vector<graph_blocks> graphs;
  for (const auto& whole : model.worlds) {
    if (const auto* graph = dynamic_cast<const detail::graph_world*>(whole.get()))
      graphs.push_back(blocks_of(*graph));
  }
  return graphs.size() == 1 ? graphs.front() : graph_blocks{};
}

void add_if_graph(layer_list& all, const detail::world_base& whole, const detail::looks& rules) {
  const auto* graph = dynamic_cast<const detail::graph_world*>(&whole);
  if (graph == nullptr || whole.tile_count() == 0) return;
  all.push_back(std::make_unique<vertices_layer>(*graph, rules));
  for (std::size_t flock = 0; flock != graph->flock_kinds().size(); ++flock) {
    all.push_back(std::make_unique<flock_layer>(*graph, rules, flock));
  }
}

}  // namespace throng::view
