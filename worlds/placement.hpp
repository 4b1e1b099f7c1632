#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "throng/support/function_ref.hpp"
#include "throng/worlds/area.hpp"
#include "throng/worlds/crowd.hpp"
#include "throng/worlds/lots.hpp"

namespace throng {
namespace detail {

[[noreturn]] void throw_negative_count(std::int64_t count);

std::uint64_t agent_count(std::integral auto count) {
  if (std::cmp_less(+count, 0)) throw_negative_count(static_cast<std::int64_t>(count));
  return static_cast<std::uint64_t>(count);
}

}  // namespace detail

/// That many agents at random, on places that have room.
struct scattered {
  explicit scattered(std::integral auto agents) : count(detail::agent_count(agents)) {}

  std::uint64_t count;
};

/// That many agents, as far from each other as can be.
struct evenly {
  explicit evenly(std::integral auto agents) : count(detail::agent_count(agents)) {}

  std::uint64_t count;
};

/// An agent at each of these positions.
template <class Position>
struct placed_at {
  explicit placed_at(std::vector<Position> all) : positions(std::move(all)) {}
  explicit placed_at(const Position& one) : positions{one} {}

  std::vector<Position> positions;
};

placed_at(point) -> placed_at<point>;

/// As many agents on each place as `count(place)` or `count(place, position)` gives.
template <class Function>
struct by_map {
  explicit by_map(Function agents_on) : count(std::move(agents_on)) {}

  Function count;
};

/// What there is to know of an agent that is being placed.
template <class Position>
class newcomer {
public:
  newcomer(const Position& at, std::uint64_t nth, const detail::permutation* shuffle,
           std::uint64_t key)
      : position_(at), nth_(nth), shuffle_(shuffle), key_(key) {}

  const Position& position() const { return position_; }
  /// From 0, each once. For `placed_at` it is the index in the list, and for `scattered` it says
  /// nothing of the position.
  std::uint64_t index() const { return shuffle_ != nullptr ? (*shuffle_)[nth_] : nth_; }
  random_stream random() { return {detail::combine(key_, nth_), draws_}; }

private:
  Position position_;
  std::uint64_t nth_;
  const detail::permutation* shuffle_;
  std::uint64_t key_;
  std::uint64_t draws_ = 0;
};

namespace detail {

template <class Position>
class world;
template <class Position>
class tile;

/// Adds one agent's fields to a crowd.
template <class Position>
using agent_maker = function_ref<void(crowd<Position>&, newcomer<Position>&)>;

/// Any of the four ways to place agents.
template <class Position>
struct placement_plan {
  enum kind_type : std::uint8_t { at_random, even, listed, mapped };

  kind_type kind;
  /// Unknown for a map.
  std::uint64_t count = 0;
  std::span<const Position> positions = {};
  std::optional<function_ref<double(const tile<Position>&, cell_id, const Position&)>> map = {};
};

/// Carries out a plan. Each tile works out its own part, so no space ever lists all the agents.
template <class Position>
class populator {
public:
  populator(world<Position>& whole, const placement_plan<Position>& plan, std::uint32_t crowd);

  void place(agent_maker<Position> make);

private:
  std::vector<std::uint64_t> count_by_tile();
  std::vector<std::uint64_t> deal_to_tiles();
  std::uint64_t count_on(const tile<Position>& home, cell_id cell, const Position& at) const;
  /// Calls `emit(position)` for each agent of the tile.
  void list(scene<Position>& here, std::uint64_t share,
            function_ref<void(const Position&)> emit) const;
  void scatter(scene<Position>& here, std::uint64_t share,
               function_ref<void(const Position&)> emit) const;
  void space_evenly(const area<Position>& bounds, function_ref<void(const Position&)> emit) const;

  world<Position>& whole_;
  const placement_plan<Position>& plan_;
  std::uint32_t crowd_;
  std::uint64_t key_;
  /// For `even`: what every place gets, how many are left, and the mesh that those are put on.
  std::uint64_t on_each_place_ = 0;
  std::uint64_t on_mesh_ = 0;
  extents mesh_;
  /// For `listed`: the indexes of each tile's part of the list.
  std::vector<std::vector<std::uint64_t>> listed_;
};

}  // namespace detail
}  // namespace throng
