// Layers of vertices, and of the agents on them.

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "throng/actors/random.hpp"
#include "throng/viewer/layers/layer.hpp"
#include "throng/worlds/graphs/graph_world.hpp"

namespace throng::view {
namespace {

using detail::shard;
using detail::slot_id;

/// The cell at which a Hilbert curve through a square arrives after so many. The side is a power
/// of 2.
vec2 along_curve(std::uint64_t side, std::uint64_t cells) {
  std::uint64_t x = 0;
  std::uint64_t y = 0;
  for (std::uint64_t quarter = 1; quarter < side; quarter *= 2, cells /= 4) {
    const std::uint64_t across = cells / 2 % 2;
    const std::uint64_t down = (cells ^ across) % 2;
    if (down == 0)
      std::tie(x, y) = across == 1 ? std::pair{quarter - 1 - y, quarter - 1 - x} : std::pair{y, x};
    x += quarter * across;
    y += quarter * down;
  }
  return {static_cast<double>(x), static_cast<double>(y)};
}

std::uint64_t side_for(std::uint64_t cells) {
  return std::bit_ceil(
      static_cast<std::uint64_t>(std::ceil(std::sqrt(static_cast<double>(cells)))));
}

/// Each coordinate is from -0.5 to 0.5.
vec2 wobble_of(std::uint64_t id) {
  const std::uint64_t bits = detail::mix(id);
  return vec2{static_cast<double>(bits & 0xffff), static_cast<double>(bits >> 48)} / 65536.0 -
         vec2{0.5, 0.5};
}

/// A rule from the fields `x` and `y`, or from the first that has them, if there are such.
detail::position_rule rule_from_fields(const detail::behavior_type& type) {
  const std::vector<detail::numeric_field> fields = type.numbers();
  for (const detail::numeric_field& x : fields) {
    if (x.name != "x" && !x.name.ends_with(".x")) continue;
    const auto y = std::ranges::find(fields, x.name.substr(0, x.name.size() - 1) + 'y',
                                     &detail::numeric_field::name);
    if (y == fields.end()) continue;
    return [x, y = *y, size = type.size](const void* all, std::size_t, std::size_t index) {
      const void* one = static_cast<const std::byte*>(all) + index * size;
      return vec2{number_at(one, x), number_at(one, y)};
    };
  }
  return {};
}

/// Where the vertices are drawn. Without a rule each shard gets a square, and since the partition
/// keeps neighbors near each other in order, a curve through it keeps many edges short.
class graph_layer : public layer {
protected:
  static constexpr double shard_side = 128;

  graph_layer(const detail::graph_world& of, const detail::looks& rules) : whole(of) {
    const auto given = rules.positions.find(whole.kind().type->schema);
    rule_ = given != rules.positions.end() ? given->second : rule_from_fields(*whole.kind().type);
    has_positions = static_cast<bool>(rule_);
    blocks = {whole.block_of_tile(0), whole.block_of_tile(whole.tile_count())};
    for (std::uint64_t nth = 0; !has_positions && nth != whole.tile_count(); ++nth) {
      width = std::max(width, square_of(nth).right);
      height = std::max(height, square_of(nth).bottom);
    }
  }

  static const shard& shard_in(const detail::block& one) {
    return static_cast<const shard&>(*one.land);
  }
  address address_of(vertex_ref vertex) const {
    return detail::address_of(whole.block_of_tile(detail::shard_of(vertex)),
                              detail::slot_of(vertex));
  }
  bool may_show(const detail::block& one, const box& view) const {
    return has_positions || view.meets(square_of(one.identity.id - blocks.first));
  }

  vec2 position_of(const shard& home, slot_id slot) const {
    if (rule_) return rule_(home.vertices, home.size(), slot);
    const box square = square_of(home.number);
    const std::uint64_t side = side_for(home.size());
    const vec2 cell = along_curve(side, slot * side * side / home.size()) + vec2{0.5, 0.5} +
                      0.7 * wobble_of(slot);
    return vec2{square.left, square.top} + cell * (shard_side / static_cast<double>(side));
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

private:
  box square_of(std::uint64_t number) const {
    const vec2 corner = shard_side * along_curve(side_for(whole.tile_count()), number);
    return {corner.x, corner.y, corner.x + shard_side, corner.y + shard_side};
  }

  detail::position_rule rule_;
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
        if (here.is_gone(slot) || !add_dot(taken, frame, position_of(here, slot), id)) continue;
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
    if (const vec2 at = position_of(here, slot); !std::isnan(at.x + at.y))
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
            if (id == 0 || !add_dot(taken, frame, position_of(here, agents.slots[nth]), id))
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
    if (const vec2 at = position_of(shard_in(one), agents.slots[nth]); !std::isnan(at.x + at.y))
      seen.position = {at.x, at.y};
    return seen;
  }

private:
  std::size_t flock_;
  const detail::flock_kind& type_;
};

}  // namespace

void add_if_graph(layer_list& all, const detail::world_base& whole, const detail::looks& rules) {
  const auto* graph = dynamic_cast<const detail::graph_world*>(&whole);
  if (graph == nullptr || whole.tile_count() == 0) return;
  all.push_back(std::make_unique<vertices_layer>(*graph, rules));
  for (std::size_t flock = 0; flock != graph->flock_kinds().size(); ++flock) {
    all.push_back(std::make_unique<flock_layer>(*graph, rules, flock));
  }
}

}  // namespace throng::view
