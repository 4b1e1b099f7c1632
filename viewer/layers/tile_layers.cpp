// Layers of Places, and of Agents on them or in continuous space.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "throng/viewer/layers/cells.hpp"
#include "throng/worlds/inhabitants.hpp"
#include "throng/worlds/world.hpp"

namespace throng::view {
namespace {

template <class Position>
class tile_layer : public layer {
protected:
  explicit tile_layer(const detail::world<Position>& of) : whole(of), rank(of.land().rank()) {
    const Position& far = whole.land().whole().high;
    width = far[0];
    height = far[1];
    if (rank > 2) depth = static_cast<std::int32_t>(far[2]);
    blocks = {whole.block_of_tile(0), whole.block_of_tile(whole.tile_count())};
  }

  static const detail::tile<Position>& tile_in(const detail::block& one) {
    return static_cast<const detail::tile<Position>&>(*one.land);
  }
  detail::area<Position> bounds_of(const detail::block& one) const {
    return whole.land().bounds_of(one.identity.id - blocks.first);
  }
  json json_at(const Position& at) const {
    json numbers = json::array();
    for (std::size_t axis = 0; axis != std::max<std::size_t>(rank, 2); ++axis)
      numbers.push_back(at[axis]);
    return numbers;
  }

  const detail::world<Position>& whole;
  const std::size_t rank;
};

template <class Position>
class places_layer final : public tile_layer<Position> {
public:
  explicit places_layer(const detail::world<Position>& of) : tile_layer<Position>(of) {
    this->name = of.places().type->name();
    this->kind = "places";
    this->is_cells = true;
    this->usual = actor_kind::of(*of.places().type);
  }

  layer_samples take_samples(detail::space& home, const framing& frame,
                             coloring& colors) const override {
    const Position& far = this->whole.land().whole().high;
    const lattice mesh(frame, far[0], far[1]);
    const auto position_at = [plane = position_of(0, 0, frame.z)](std::int64_t x, std::int64_t y) {
      Position at = plane;
      at[0] = static_cast<std::int32_t>(x);
      at[1] = static_cast<std::int32_t>(y);
      return at;
    };
    const auto range_of = [&](const detail::block& one) -> cell_range {
      const detail::area<Position> bounds = this->bounds_of(one);
      const Position corner = position_at(bounds.low[0], bounds.low[1]);
      if (!bounds.holds(corner)) return {};
      return {corner[0], corner[1], bounds.side(0), bounds.side(1), bounds.cell_of(corner)};
    };
    return this->gather(
        home, [&](const detail::block& each) { return range_of(each).meets(mesh); },
        [&](const detail::block& each) {
          return sample_cells(each, range_of(each), mesh, colors, position_at);
        });
  }

  bool may_hold(const detail::block_identity& one, address actor) const override {
    return one.id == detail::block_of(actor);
  }

  std::optional<sighting> find(const detail::block& one, address actor) const override {
    const detail::tile<Position>& here = this->tile_in(one);
    const detail::seat_id cell = detail::seat_of(actor);
    if (cell >= here.place_count()) return std::nullopt;
    sighting seen = sighting::of(one.actors.in_slot(cell));
    const Position at = here.bounds.position_of(cell);
    seen.position = this->json_at(at);
    json& agents = seen.more["agents"] = json::array();
    for (const auto& crowd : here.crowds) {
      crowd->for_each_living([&](detail::agent_index agent, const Position& where) {
        if (where != at || agents.size() == sighting::most_listed) return;
        agents.push_back({{"address", to_string(address{crowd->ids[agent]})},
                          {"behavior", crowd->kind->name()}});
      });
    }
    return seen;
  }

  address cell_at(std::int64_t x, std::int64_t y, std::optional<std::int32_t> z) const override {
    const Position at = position_of(x, y, z);
    return this->whole.land().whole().holds(at) ? this->whole.address_of_place(at) : address{};
  }

private:
  /// In the middle of any further axes.
  Position position_of(std::int64_t x, std::int64_t y, std::optional<std::int32_t> z) const {
    Position at = {};
    for (std::size_t axis = 2; axis < this->rank; ++axis) {
      at[axis] = axis == 2 && z ? *z : this->whole.land().whole().high[axis] / 2;
    }
    at[0] = static_cast<std::int32_t>(x);
    at[1] = static_cast<std::int32_t>(y);
    return at;
  }
};

/// Which way an agent is going, if it has a `velocity`.
class compass {
public:
  explicit compass(const actor_kind& kind) {
    for (const detail::numeric_field& each : kind.numbers()) {
      if (each.name == "velocity.x") x_ = each;
      if (each.name == "velocity.y") y_ = each;
    }
  }

  explicit operator bool() const { return x_ && y_; }

  std::uint32_t heading_of(const void* agent) const {
    const double turns =
        std::atan2(number_at(agent, *y_), number_at(agent, *x_)) / (2 * std::numbers::pi);
    return std::isnan(turns) ? 0 : static_cast<std::uint32_t>(std::lround(256 * (turns + 1))) % 256;
  }

private:
  std::optional<detail::numeric_field> x_;
  std::optional<detail::numeric_field> y_;
};

template <class Position>
class agents_layer final : public tile_layer<Position> {
public:
  agents_layer(const detail::world<Position>& of, std::size_t crowd)
      : tile_layer<Position>(of), crowd_(crowd), species_(*of.all_species()[crowd]) {
    this->name = species_.name();
    this->kind = "agents";
    this->usual = actor_kind::of(species_);
  }

  layer_samples take_samples(detail::space& home, const framing& frame,
                             coloring& colors) const override {
    const sampler& take = colors.for_kind(*this->usual);
    const compass needle{*this->usual};
    // Where far too many are sure to be in view, most are not even looked at.
    std::uint64_t surely_in_view = 0;
    const auto is_wanted = [&](const detail::block& each) {
      const detail::area<Position> bounds = this->bounds_of(each);
      const box area{1.0 * bounds.low[0], 1.0 * bounds.low[1], 1.0 * bounds.high[0],
                     1.0 * bounds.high[1]};
      if (frame.view.holds(area) && each.land)
        surely_in_view += this->tile_in(each).crowds[crowd_]->living();
      return frame.view.meets(area);
    };
    return this->gather(home, is_wanted, [&](const detail::block& each) {
      const detail::crowd<Position>& agents = *this->tile_in(each).crowds[crowd_];
      const std::uint64_t stride = dot_list::thinning_for(surely_in_view * home.space_count());
      layer_samples taken{.spots = {.thinning = stride}, .has_headings = static_cast<bool>(needle)};
      constexpr double middle = detail::on_grid<Position> ? 0.5 : 0;
      for (std::uint64_t nth = each.identity.id % stride; nth < agents.size();
           nth += taken.spots.thinning) {
        const Position& at = agents.positions[nth];
        if (agents.ids[nth] == 0 || !frame.view.holds(at[0] + middle, at[1] + middle)) continue;
        const void* fields =
            static_cast<const std::byte*>(agents.first_fields()) + nth * species_.size;
        taken.spots.dots.push_back({static_cast<float>(at[0] + middle - frame.origin.x),
                                    static_cast<float>(at[1] + middle - frame.origin.y),
                                    take(fields, &at, agents.ids[nth]),
                                    needle ? needle.heading_of(fields) : 0, agents.ids[nth]});
        if (taken.spots.dots.size() > dot_list::most) taken.spots.keep_within_limits();
      }
      return taken;
    });
  }

  bool may_hold(const detail::block_identity& /*one*/, address /*actor*/) const override {
    return true;
  }

  std::optional<sighting> find(const detail::block& one, address actor) const override {
    const detail::crowd<Position>& agents = *this->tile_in(one).crowds[crowd_];
    const auto nth = static_cast<detail::agent_index>(std::ranges::find(agents.ids, actor.bits) -
                                                      agents.ids.begin());
    if (nth == agents.size()) return std::nullopt;
    sighting seen{.kind = *this->usual, .position = this->json_at(agents.positions[nth])};
    agents.save_fields(nth, seen.fields);
    if (!agents.seats.empty()) seen.seat = agents.seats[nth];
    return seen;
  }

private:
  std::size_t crowd_;
  const detail::species<Position>& species_;
};

template <class Position>
void add_if_of(layer_list& all, const detail::world_base& whole) {
  const auto* tiled = dynamic_cast<const detail::world<Position>*>(&whole);
  if (tiled == nullptr || whole.tile_count() == 0) return;
  if constexpr (detail::on_grid<Position>)
    all.push_back(std::make_unique<places_layer<Position>>(*tiled));
  for (std::size_t crowd = 0; crowd != tiled->all_species().size(); ++crowd) {
    all.push_back(std::make_unique<agents_layer<Position>>(*tiled, crowd));
  }
}

}  // namespace

void add_if_tiled(layer_list& all, const detail::world_base& whole) {
  add_if_of<point>(all, whole);
  add_if_of<point3>(all, whole);
  add_if_of<point_n>(all, whole);
  add_if_of<vec2>(all, whole);
  add_if_of<vec3>(all, whole);
}

}  // namespace throng::view
