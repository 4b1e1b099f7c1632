#include "throng/worlds/exchange.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/support/errors.hpp"
#include "throng/worlds/scene.hpp"

namespace throng::detail {
namespace {

template <class Position>
std::vector<stencil<Position>> stencils_of(neighborhood around, const grid_shape& grid) {
  std::vector<stencil<Position>> by_row;
  by_row.push_back(stencil<Position>::of(around, grid, false));
  if (around.form == neighborhood::kind::hexagonal) {
    by_row.push_back(stencil<Position>::of(around, grid, true));
  }
  return by_row;
}

}  // namespace

/// Cuts a tile into boxes whose places lose the same neighbors to the edges, and those into rows.
template <class Position>
struct exchange<Position>::sweep final : workspace {
  struct directions {
    std::vector<std::ptrdiff_t> steps;
    std::vector<std::uint32_t> ways;
  };

  void cut(const area<Position>& box, std::size_t axes, const auto& visit) {
    const terrain<Position>& land = plan->audience_.land();
    if (axes == 0 || land.wraps()) return visit(box);
    const std::size_t axis = axes - 1;
    const std::int32_t margin = plan->margin_[axis];
    const std::int32_t far_edge = land.whole().high[axis] - margin;
    area<Position> part = box;
    for (; part.low[axis] != box.high[axis]; part.low[axis] = part.high[axis]) {
      const bool is_clear = part.low[axis] >= margin && part.low[axis] < far_edge;
      part.high[axis] = is_clear ? std::min(far_edge, box.high[axis]) : part.low[axis] + 1;
      cut(part, axis, visit);
    }
  }

  void aim(directions& kept, const stencil<Position>& around, const Position& from,
           const area<Position>& frame) const {
    const terrain<Position>& land = plan->audience_.land();
    kept.steps.clear();
    kept.ways.clear();
    for (std::uint32_t nth = 0; nth != around.ways.size(); ++nth) {
      if (!land.wraps() && !land.whole().holds(from, around.ways[nth])) continue;
      const cell_id step =
          plan->is_layered_ ? nth * frame.cell_count() : frame.cells_along(around.ways[nth]);
      kept.steps.push_back(static_cast<std::int32_t>(step));
      kept.ways.push_back(nth);
    }
  }

  void run(scene<Position>& here, const area<Position>& frame, const void* values, kernel each) {
    const area<Position>& bounds = here.home->bounds;
    const auto& stencils = plan->stencils_;
    cut(bounds, here.land->rank(), [&](const area<Position>& box) {
      for (std::size_t row = 0; row != stencils.size(); ++row)
        aim(by_row[row], stencils[row], box.low, frame);
      // Hexagons lie differently in every other row, so those go one at a time.
      const bool alternates = stencils.size() != 1;
      const cell_id rows = alternates ? 1 : box.side(1);
      Position at = box.low;
      do {
        const std::size_t row = alternates ? static_cast<std::size_t>(at[1]) % 2 : 0;
        const auto& [steps, ways] = by_row[row];
        const bool is_whole = ways.size() == stencils[row].ways.size();
        each(here, values,
             {at,
              {bounds.cell_of(at), box.side(0), rows, bounds.strides[1]},
              {frame.cell_of(at), box.side(0), rows, frame.strides[1]},
              steps,
              is_whole ? nullptr : ways.data()});
      } while (box.advance(at, alternates ? 1 : 2));
    });
  }

  const exchange* plan = nullptr;
  std::array<directions, 2> by_row;
};

template <class Position>
exchange<Position>::exchange(world<Position>& audience, world<Position>& source,
                             neighborhood around)
    : exchange(audience, source, stencils_of<Position>(around, audience.land().tiles().grid())) {}

template <class Position>
exchange<Position>::exchange(world<Position>& audience, world<Position>& source,
                             std::vector<Position> ways)
    : exchange(
          audience, source,
          std::vector{stencil<Position>::of(std::move(ways), audience.land().tiles().grid())}) {}

template <class Position>
exchange<Position>::exchange(world<Position>& audience, world<Position>& source,
                             std::vector<stencil<Position>> stencils)
    : audience_(audience), source_(source), stencils_(std::move(stencils)) {
  const world_shape& ours = audience.shape();
  const world_shape& theirs = source.shape();
  if (ours.sides != theirs.sides || ours.wraps != theirs.wraps) {
    const auto kind = [](const world_shape& shape) {
      return shape.wraps ? "torus" : "bounded grid";
    };
    throw input_error(fmt::format("a {} {} cannot exchange with a {} {}: they need one shape",
                                  to_string(ours), kind(ours), to_string(theirs), kind(theirs)));
  }
  for (const stencil<Position>& each : stencils_) {
    for (std::size_t axis = 0; axis != axes_of<Position>; ++axis) {
      margin_[axis] = std::max(margin_[axis], each.margin[axis]);
    }
  }
  const area<Position> first = audience.land().bounds_of(0);
  double framed = 1;
  for (std::size_t axis = 0; axis != axes_of<Position>; ++axis)
    framed *= first.side(axis) + 2.0 * margin_[axis];
  const double layered = static_cast<double>(stencils_[0].ways.size()) * first.cell_count();
  is_layered_ = stencils_.size() == 1 && 2 * layered < framed && layered < grid_shape::max_side;
}

template <class Position>
void exchange<Position>::run(const halo_type& shown, bool may_change_agents, kernel each) const {
  const std::vector<Position>& ways = stencils_[0].ways;
  source_.run(
      [&](tile<Position>& home, host& runtime, std::span<const cargo>) {
        if (is_layered_)
          return halo<Position>::send_layers(home, shown, audience_, ways, runtime.cargo_out);
        halo<Position>::send_places(home, shown, audience_, margin_, runtime.cargo_out);
      },
      true);
  source_.deliver();
  audience_.run([&](tile<Position>& home, host& runtime, std::span<const cargo> pieces) {
    const area<Position> frame =
        is_layered_ ? home.bounds : audience_.land().tiles().frame_of(home.number, margin_);
    const void* values =
        is_layered_ ? halo<Position>::take_layers(home, shown, ways.size(), runtime, pieces)
                    : halo<Position>::take_places(home, shown, &source_ == &audience_, frame,
                                                  runtime, pieces);
    scene<Position>& here = scene<Position>::open(runtime, home);
    sweep& rows = runtime.workspace_of<sweep>(nullptr);
    rows.plan = this;
    rows.run(here, frame, values, each);
    here.close();
  });
  if (may_change_agents) audience_.note_changes();
}

THRONG_FOR_GRID_POSITIONS(exchange)

}  // namespace throng::detail
