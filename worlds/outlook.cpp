#include "throng/worlds/outlook.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>

#include "throng/worlds/halo.hpp"
#include "throng/worlds/neighbors.hpp"
#include "throng/worlds/world.hpp"

namespace throng::detail {

void throw_unknown_species(const std::string& name) {
  throw std::logic_error(fmt::format(
      "this world has no agents of type {0}: add them with agents<{0}>, if need be none", name));
}

void throw_out_of_reach(double distance, double reach) {
  if (!(distance >= 0)) throw std::invalid_argument(fmt::format("a radius cannot be {}", distance));
  throw std::out_of_range(
      fmt::format("it looks {} far, and its reach is {}: pass a larger reach{{...}} to call_all",
                  distance, reach));
}

void throw_no_such_neighbor(std::size_t nth, std::size_t count) {
  throw std::out_of_range(fmt::format("it asks for neighbor [{}] of {}", nth, count));
}

void throw_past_edge() { throw std::out_of_range("it looks past the edge of the grid"); }

void throw_too_far_to_change() {
  throw std::logic_error(
      "under parallel activation it may change only itself and, on a grid, its own place and those "
      "from agents_here");
}

template <class Position>
void outlook<Position>::enter(host& its_runtime, tile<Position>& its_home) {
  const world<Position>& whole = its_home.whole;
  live.clear();
  if (seen != &live) picture_.clear();
  runtime = &its_runtime;
  home = &its_home;
  land = &whole.land();
  is_sequential = whole.is_sequential();
  max_agents_ = whole.places().max_agents;
  live.bounds = home->bounds;
  live.places = home->places;
  live.entries.resize(home->crowds.size());
  for (const auto& agents : home->crowds) {
    live.entries[agents->number].kind = agents->kind;
    live.entries[agents->number].agents = agents.get();
  }
  seen = &live;
  set_reach(is_sequential ? std::numeric_limits<double>::infinity() : 0);
}

template <class Position>
void outlook<Position>::set_reach(double distance) {
  reach = distance;
  if constexpr (on_grid<Position>) {
    const grid_shape& grid = land->tiles().grid();
    for (std::size_t axis = 0; axis != axes_of<Position>; ++axis) {
      // A way all round a torus would end on a copy of the asker, so it has to be shortened first.
      const std::int32_t most = grid.wraps ? grid.sides[axis] - 1 : grid_shape::max_side;
      const auto steps = static_cast<std::int32_t>(std::min<double>(distance, most));
      within_reach_.low[axis] = -steps;
      within_reach_.high[axis] = steps + 1;
    }
    stencils.begin(grid, seen->bounds, reach);
  }
}

template <class Position>
void outlook<Position>::leave() {
  for (const entry& each : live.entries) each.agents->targets = nullptr;
}

template <class Position>
void outlook<Position>::look_around(double distance, std::span<const cargo> halo) {
  picture_.entries.resize(home->whole.places().has_onlookers ? live.entries.size() : 0);
  for (std::size_t number = 0; number != picture_.entries.size(); ++number) {
    const entry& own = live.entries[number];
    if (number == pictured_crowds_.size()) pictured_crowds_.push_back(own.kind->make_crowd());
    picture_.entries[number].kind = own.kind;
    picture_.entries[number].agents = pictured_crowds_[number].get();
    pictured_crowds_[number]->assign(*own.agents);
  }
  detail::halo<Position>::take_view(*home, distance, *runtime, halo, picture_);
  seen = &picture_;
  set_reach(distance);
}

template <class Position>
auto outlook<Position>::locate_far(passed<Position> from, passed<Position> way) -> spot
  requires on_grid<Position>
{
  for (std::size_t axis = 0; axis != axes_of<Position>; ++axis) {
    const double distance = std::abs(static_cast<double>(way[axis]));
    if (distance > reach) throw_out_of_reach(distance, reach);
  }
  const std::optional<Position> to = land->destination(from, way);
  if (!to) return {nullptr, 0};
  // A picture of a torus goes on past its edges.
  return {seen, seen->bounds.cell_of(seen == &live ? *to : from + land->way_between(from, *to))};
}

template <class Position>
std::span<const std::ptrdiff_t> outlook<Position>::steps_at_rim(const stencil<Position>& around,
                                                                const Position from)
  requires on_grid<Position>
{
  if (rim_steps_.size() < around.ways.size()) rim_steps_.resize(around.ways.size());
  const area<Position> frame = seen->bounds;
  std::ptrdiff_t* const steps = rim_steps_.data();
  std::size_t count = 0;
  if (!land->wraps()) {
    for (const std::ptrdiff_t* step = around.steps.data(); const Position& way : around.ways) {
      steps[count] = *step++;
      count += frame.holds(from, way) ? 1U : 0U;
    }
    return {steps, count};
  }
  const Position sides = land->whole().high;
  for (Position way : around.ways) {
    for (std::size_t axis = 0; axis != axes_of<Position>; ++axis) {
      const std::int32_t to = from[axis] + way[axis];
      way[axis] +=
          (to < frame.low[axis] ? sides[axis] : 0) - (to >= frame.high[axis] ? sides[axis] : 0);
    }
    steps[count++] = static_cast<std::int32_t>(frame.cells_along(way));
  }
  return {steps, count};
}

template <class Position>
address outlook<Position>::address_at(const Position& from, const Position& way) const
  requires on_grid<Position>
{
  if (live.bounds.holds(from, way)) return runtime->address_in(live.bounds.cell_of(from + way));
  return home->whole.address_of_place(from, way);
}

THRONG_FOR_ALL_POSITIONS(outlook)

}  // namespace throng::detail
