#include "throng/worlds/placement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "throng/support/errors.hpp"
#include "throng/worlds/scene.hpp"
#include "throng/worlds/traveller.hpp"
#include "throng/worlds/world.hpp"

namespace throng::detail {

void throw_negative_count(std::int64_t count) {
  throw input_error(fmt::format("there cannot be {} agents", count));
}

template <class Position>
populator<Position>::populator(world<Position>& whole, const placement_plan<Position>& plan,
                               std::uint32_t crowd)
    : whole_(whole), plan_(plan), crowd_(crowd), key_(whole.shared_key()) {
  if (plan.kind == plan.listed) listed_ = whole.sort_by_tile(plan.positions);
  if (plan.kind != plan.even) return;
  on_mesh_ = plan.count;
  if constexpr (on_grid<Position>) {
    const auto places = static_cast<std::uint64_t>(whole.land().tiles().grid().volume());
    on_each_place_ = plan.count / places;
    on_mesh_ = plan.count % places;
  }
  mesh_ = even_mesh(whole.shape().sides, on_mesh_, on_grid<Position>);
  mesh_.resize(axes_of<Position>, 1);
}

template <class Position>
void populator<Position>::place(agent_maker<Position> make) {
  const bool is_random = plan_.kind == plan_.at_random;
  const std::vector<std::uint64_t> shares = is_random ? deal_to_tiles() : count_by_tile();
  std::vector<std::uint64_t> firsts(shares.size());
  std::exclusive_scan(shares.begin(), shares.end(), firsts.begin(), std::uint64_t{0});
  const permutation shuffle{plan_.count, mix(key_)};

  whole_.call(0, false, [&](scene<Position>& here) {
    tile<Position>& home = *here.home;
    crowd<Position>& agents = *home.crowds[crowd_];
    const std::uint64_t share = shares[home.number];
    std::uint64_t done = 0;
    const auto add_each = [&](const auto& add) {
      list(here, share, [&, add](const Position& at) {
        if (!is_random && !here.admits(at)) {
          throw input_error(fmt::format("there are more agents than the place at {} can hold",
                                        whole_.land().describe(at)));
        }
        const std::uint64_t nth =
            listed_.empty() ? firsts[home.number] + done : listed_[home.number][done];
        newcomer<Position> one{at, nth, is_random ? &shuffle : nullptr, key_};
        add(home.take_id(*here.runtime), at, one);
        ++done;
      });
    };

    if (whole_.door() == nullptr) {
      // With some room for those who will come and go.
      if (share != 0) agents.reserve(agents.size() + share + share / 16);
      return add_each([&](std::uint64_t id, const Position& at, newcomer<Position>& one) {
        here.admit(agents, id, at);
        make(agents, one);
      });
    }
    // Under the policy `admit` they are made aside, and arrive as newborns do.
    const auto aside = agents.kind->make_crowd();
    add_each([&](std::uint64_t id, const Position& at, newcomer<Position>& one) {
      make(*aside, one);
      ticket<Position>{crowd_, id, at, true}.send(whole_, *here.runtime, [&](byte_buffer& lane) {
        aside->save_fields(static_cast<agent_index>(done), lane);
      });
    });
  });
}

template <class Position>
std::vector<std::uint64_t> populator<Position>::count_by_tile() {
  by_tile<std::uint64_t> counts(whole_.tile_count());
  whole_.call(0, false, [&](scene<Position>& here) {
    std::uint64_t count = 0;
    list(here, 0, [&](const Position&) { ++count; });
    counts[here.home->number] = count;
  });
  whole_.share(counts);
  std::vector<std::uint64_t> shares;
  for (const auto& count : counts) shares.push_back(*count);
  return shares;
}

template <class Position>
std::vector<std::uint64_t> populator<Position>::deal_to_tiles() {
  const bool is_limited = whole_.places().max_agents != nullptr;
  by_tile<std::uint64_t> rooms(whole_.tile_count());
  whole_.call(0, false, [&](scene<Position>& here) {
    const cell_id places = here.home->place_count();
    std::uint64_t room = is_limited ? 0 : std::max<cell_id>(places, 1);
    for (cell_id cell = 0; is_limited && cell != places; ++cell)
      room += here.room_in(here.live, cell);
    rooms[here.home->number] = room;
  });
  whole_.share(rooms);
  std::uint64_t room = 0;
  for (const auto& each : rooms) room += *each;
  if (is_limited && plan_.count > room) {
    throw input_error(fmt::format("{} agents of {} are too many: the places have room for {}",
                                  plan_.count, whole_.all_species()[crowd_]->name(), room));
  }
  dealer lots{plan_.count, room, is_limited, whole_.shared_key()};
  std::vector<std::uint64_t> shares;
  for (const auto& each : rooms) shares.push_back(lots.deal(*each));
  return shares;
}

template <class Position>
std::uint64_t populator<Position>::count_on(const tile<Position>& home, cell_id cell,
                                            const Position& at) const {
  if (!plan_.map) return on_each_place_;
  const double count = (*plan_.map)(home, cell, at);
  if (count >= 0 && count < 0x1p31 && count == std::floor(count))
    return static_cast<std::uint64_t>(count);
  throw input_error(fmt::format("there cannot be {} agents on the place at {}", count,
                                whole_.land().describe(at)));
}

template <class Position>
void populator<Position>::list(scene<Position>& here, std::uint64_t share,
                               function_ref<void(const Position&)> emit) const {
  const area<Position>& bounds = here.home->bounds;
  if (plan_.kind == plan_.at_random) return scatter(here, share, emit);
  if (plan_.kind == plan_.listed) {
    for (const std::uint64_t nth : listed_[here.home->number]) emit(plan_.positions[nth]);
    return;
  }
  if constexpr (on_grid<Position>) {
    Position at = bounds.low;
    for (cell_id cell = 0; cell != bounds.cell_count(); ++cell, bounds.advance(at)) {
      auto count = count_on(*here.home, cell, at);
      for (; count != 0; --count) emit(at);
    }
  }
  if (on_mesh_ != 0) space_evenly(bounds, emit);
}

template <class Position>
void populator<Position>::scatter(scene<Position>& here, std::uint64_t share,
                                  function_ref<void(const Position&)> emit) const {
  const area<Position>& bounds = here.home->bounds;
  const std::uint64_t key = combine(~key_, here.home->number);
  if constexpr (on_grid<Position>) {
    if (whole_.places().max_agents != nullptr) {
      const cell_id places = bounds.cell_count();
      std::uint64_t room = 0;
      for (cell_id cell = 0; cell != places; ++cell) room += here.room_in(here.live, cell);
      dealer lots{share, room, true, key};
      Position at = bounds.low;
      for (cell_id cell = 0; cell != places; ++cell, bounds.advance(at)) {
        for (auto count = lots.deal(here.room_in(here.live, cell)); count != 0; --count) emit(at);
      }
      return;
    }
  }
  generator random{key, 0};
  for (; share != 0; --share) {
    Position at = bounds.low;
    for (std::size_t axis = 0; axis != whole_.land().rank(); ++axis) {
      if constexpr (on_grid<Position>) {
        at[axis] += static_cast<std::int32_t>(random.below(bounds.side(axis)));
      } else {
        at[axis] = random.uniform(bounds.low[axis], bounds.high[axis]);
      }
    }
    emit(at);
  }
}

// The mesh may have a few points too many; those that go without are spread through it.
template <class Position>
void populator<Position>::space_evenly(const area<Position>& bounds,
                                       function_ref<void(const Position&)> emit) const {
  __extension__ using wide = unsigned __int128;
  using knot = basic_point<std::int32_t, axes_of<Position>>;
  const Position sides = whole_.land().whole().high;
  area<knot> nearby;
  std::uint64_t knots = 1;
  for (std::size_t axis = 0; axis != axes_of<Position>; ++axis) {
    const double density = static_cast<double>(mesh_[axis]) / sides[axis];
    nearby.low[axis] = std::max(static_cast<std::int32_t>(bounds.low[axis] * density) - 1, 0);
    nearby.high[axis] =
        std::min(static_cast<std::int32_t>(bounds.high[axis] * density) + 1, mesh_[axis]);
    knots *= static_cast<std::uint64_t>(mesh_[axis]);
  }
  knot one = nearby.low;
  do {
    Position at;
    std::uint64_t number = 0;
    for (std::size_t axis = axes_of<Position>; axis-- != 0;) {
      at[axis] = static_cast<decltype(+at[0])>((one[axis] + 0.5) * sides[axis] / mesh_[axis]);
      number =
          number * static_cast<std::uint64_t>(mesh_[axis]) + static_cast<std::uint64_t>(one[axis]);
    }
    if (bounds.holds(at) && wide{number} * on_mesh_ % knots < on_mesh_) emit(at);
  } while (nearby.advance(one));
}

THRONG_FOR_ALL_POSITIONS(populator)

}  // namespace throng::detail
