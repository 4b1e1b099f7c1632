#include "throng/worlds/world.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "throng/support/errors.hpp"
#include "throng/worlds/contest.hpp"
#include "throng/worlds/entrance.hpp"
#include "throng/worlds/landing.hpp"
#include "throng/worlds/scene.hpp"

namespace throng::detail {
namespace {

constexpr double most_sequential_places = 1 << 27;
constexpr double most_places = 0x1p44;
/// Fewer than the places of a tile, since each costs more.
constexpr std::uint64_t agents_per_tile = 8192;

void check_continuum(const world_shape& shape, std::size_t dimensions) {
  const auto is_side = [](double side) { return side >= 1e-100 && side <= 1e100; };
  if (shape.sides.size() == dimensions && std::ranges::all_of(shape.sides, is_side)) return;
  throw input_error(fmt::format("this continuous space needs {} sides from 1e-100 to 1e100, not {}",
                                dimensions, to_string(shape)));
}

}  // namespace

template <class Position>
world<Position>::world(space& home, world_shape shape, const place_kind& places, activation order,
                       std::uint64_t per_tile)
    : world_base(home, order, per_tile), shape_(std::move(shape)), places_(places) {
  if constexpr (on_grid<Position>) {
    const grid_shape grid{shape_};
    if (grid.rank > places.dimensions) {
      throw input_error(fmt::format("the grid is {}, but the dimensions of a {} are {}",
                                    to_string(shape_), places.type->name(), places.dimensions));
    }
    const double limit = is_sequential() ? most_sequential_places : most_places;
    if (grid.volume() > limit) {
      throw input_error(fmt::format("{} is too large: a{} world has {:.0f} places at most",
                                    to_string(shape_), is_sequential() ? " sequential" : "",
                                    limit));
    }
    require_room(grid.volume(), places.type->size, places.type->name());
    const bool have_fields = places.halo != nullptr;
    land_.emplace(shape_,
                  tiling<Position>{grid, tile_size(grid.volume(), block_size), have_fields});
    if (places.has_mailbox) note_mailboxes(false);
  } else {
    check_continuum(shape_, axes_of<Position>);
  }
}

template <class Position>
void world<Position>::lay_places(function_ref<void(void*, const area<Position>&)> fill)
  requires on_grid<Position>
{
  lay_out(
      land_->tiles().count(), places_.type,
      [this](std::uint64_t tile) { return land_->bounds_of(tile).cell_count(); },
      [&](void* places, std::uint64_t tile) { fill(places, land_->bounds_of(tile)); });
}

template <class Position>
void world<Position>::lay_continuum(std::uint64_t agents) {
  const std::uint64_t tiles = agents / tile_size(static_cast<double>(agents), agents_per_tile);
  const grid_shape grid{
      world_shape{bounded{even_mesh(shape_.sides, tiles, false)}.sides, shape_.wraps}};
  land_.emplace(shape_, tiling<typename terrain<Position>::grid_position>{grid, 1});
  lay_out(
      land_->tiles().count(), nullptr, [](std::uint64_t) { return 0U; },
      [](void*, std::uint64_t) {});
}

template <class Position>
void world<Position>::expect(std::uint64_t agents) {
  if (land_) throw std::logic_error("expect comes once, before any agents");
  require_room(static_cast<double>(agents), sizeof(std::uint64_t) + sizeof(Position), "agents");
  if (!is_hollow()) lay_continuum(agents);
}

template <class Position>
std::unique_ptr<ground> world<Position>::make_ground(block_id block, void* places) const {
  return std::make_unique<tile<Position>>(*this, block - first_block(), places);
}

template <class Position>
std::string world<Position>::geometry() const {
  const Position corner = land_->bounds_of(0).high;
  std::vector<double> tile(std::min(shape_.sides.size(), axes_of<Position>));
  for (std::size_t axis = 0; axis != tile.size(); ++axis) tile[axis] = corner[axis];
  return fmt::format("{:.9g} {}, tiles {:.9g}, {}", fmt::join(shape_.sides, "x"),
                     shape_.wraps ? "torus" : "bounded", fmt::join(tile, "x"),
                     is_sequential() ? "sequential" : "parallel");
}

template <class Position>
std::vector<type_schema> world<Position>::inhabitants() const {
  std::vector<type_schema> types;
  if (places_.type != nullptr) types.push_back(places_.type->schema());
  for (const species<Position>* kind : species_) types.push_back(kind->schema());
  return types;
}

template <class Position>
std::uint32_t world<Position>::add_agents(const species<Position>& kind,
                                          const placement_plan<Position>& where,
                                          agent_maker<Position> make) {
  come_to_rest();
  require_room(static_cast<double>(where.count),
               kind.size + sizeof(std::uint64_t) + 2 * sizeof(Position), kind.name());
  const auto number =
      static_cast<std::uint32_t>(std::ranges::find(species_, &kind) - species_.begin());
  if (number == species_.size()) species_.push_back(&kind);
  if (is_hollow()) return number;
  if (!land_) lay_continuum(where.count);
  if (kind.stand_in != nullptr) note_mailboxes(true);
  run([](tile<Position>& each, host&, std::span<const cargo>) { each.add_crowds(); });
  populator<Position>{*this, where, number}.place(make);
  if (door() != nullptr) {
    run_admission(&entrance<Position>::sort_at, &entrance<Position>::enter_at);
  }
  if (kind.initialize != nullptr) {
    note_changes();
    come_to_rest();
  }
  return number;
}

template <class Position>
std::uint64_t world<Position>::tile_with(const Position& at) const {
  if (land_->whole().holds(at)) return land_->tile_at(at);
  throw input_error(
      fmt::format("{} is outside the world of {}", land_->describe(at), to_string(shape_)));
}

template <class Position>
std::vector<std::vector<std::uint64_t>> world<Position>::sort_by_tile(
    std::span<const Position> positions) const {
  std::vector<std::vector<std::uint64_t>> indexes(tile_count());
  for (std::uint64_t nth = 0; nth != positions.size(); ++nth)
    indexes[tile_with(positions[nth])].push_back(nth);
  return indexes;
}

template <class Position>
address world<Position>::address_of_place(const Position& from, const Position& way) const
  requires on_grid<Position>
{
  const std::optional<Position> at = land_->destination(from, way);
  if (!at) return {};
  const std::uint64_t tile = land_->tile_at(*at);
  return address_of(block_of_tile(tile), land_->bounds_of(tile).cell_of(*at));
}

template <class Position>
void world<Position>::run(tile_task work, bool is_reading) {
  run_phase(
      [&](ground& each, host& runtime, std::span<const cargo> received) {
        work(static_cast<tile<Position>&>(each), runtime, received);
      },
      is_reading);
}

template <class Position>
bool world<Position>::lands_quietly() const {
  if (is_sequential() || door() != nullptr) return false;
  return std::ranges::none_of(species_, [](const species<Position>* kind) {
    return kind->initialize != nullptr || kind->stand_in != nullptr;
  });
}

template <class Position>
void world<Position>::call(double distance, bool may_change_agents,
                           function_ref<void(scene<Position>&)> turns) {
  if (!(distance >= 0)) throw std::invalid_argument(fmt::format("a reach cannot be {}", distance));
  if (is_hollow()) return;
  const bool looks = !is_sequential() && (on_grid<Position> ? distance >= 1 : distance > 0);
  if (looks) {
    run([&](tile<Position>& each, host& runtime,
            std::span<const cargo>) { halo<Position>::send_view(each, distance, runtime); },
        true);
    deliver();
  }
  run([&](tile<Position>& each, host& runtime, std::span<const cargo> received) {
    scene<Position>& here = scene<Position>::open(runtime, each);
    here.declared_reach = distance;
    if (looks) here.look_around(distance, received);
    turns(here);
    here.close();
  });
  if (may_change_agents) note_changes();
}

template <class Position>
void world<Position>::land_changes() {
  constexpr errand depart = &landing<Position>::depart_from;
  constexpr errand arrive = &landing<Position>::arrive_at;
  const auto run_awake = [this](errand task) {
    run([task](auto& each, host& runtime, auto received) { task(each, runtime, received); });
  };
  if (is_sequential() && door() == nullptr) return run_awake(depart);

  // An agent's mail is posted before it moves, or what it sends from its next tile could come
  // first.
  const unsigned news = poll(tile<Position>::changed);
  if (news == 0) return;
  if constexpr (on_grid<Position>) {
    const bool has_seekers = (news & tile<Position>::sought) != 0;
    const bool is_contested = has_seekers || places_.max_agents != nullptr;
    if (is_contested && !is_sequential()) contest<Position>{*this}.hold(has_seekers);
  }
  run_departure(depart);
  if (door() != nullptr) {
    run_admission(&entrance<Position>::sort_at, &entrance<Position>::enter_at);
  } else {
    deliver();
    lands_quietly() ? run_arrival(arrive) : run_awake(arrive);
  }
  // Newborns may have asked for more.
  if (std::ranges::any_of(species_, &species<Position>::initialize)) note_changes();
}

template <class Position>
void world<Position>::read(std::uint64_t first, std::uint64_t end, tile_reader read) const {
  read_grounds(first, end,
               [&](const ground& each) { read(static_cast<const tile<Position>&>(each)); });
}

template <class Position>
void world<Position>::visit(tile_reader visit) const {
  visit_grounds([&](const ground& each) { visit(static_cast<const tile<Position>&>(each)); });
}

THRONG_FOR_ALL_POSITIONS(world)

}  // namespace throng::detail
