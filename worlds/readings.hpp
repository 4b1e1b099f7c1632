#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <type_traits>
#include <vector>

#include "throng/worlds/species_of.hpp"

namespace throng::detail {

/// Calls `visit(actor, position, id)` for each place, or each living agent of a type, in a tile.
template <class Actor>
void for_each_in(const tile<position_of<Actor>>& home, [[maybe_unused]] std::uint32_t crowd,
                 const auto& visit) {
  if constexpr (place_type<Actor>) {
    const area<position_of<Actor>> bounds = home.bounds;
    const auto* const places = static_cast<const Actor*>(home.places);
    const std::uint64_t first_id = address_of(home.whole.block_of_tile(home.number), 0).bits;
    position_of<Actor> row = bounds.low;
    cell_id cell = 0;
    do {
      for (auto at = row; at[0] != bounds.high[0]; ++at[0], ++cell)
        visit(places[cell], at, first_id + cell);
    } while (bounds.advance(row, 1));
  } else {
    const auto& agents = static_cast<const herd<Actor>&>(*home.crowds[crowd]);
    for (agent_index agent = 0, end = agents.size(); agent != end; ++agent) {
      if (agents.ids[agent] != 0)
        visit(agents.fields[agent], agents.positions[agent], agents.ids[agent]);
    }
  }
}

template <class Actor>
std::uint64_t count_in(const tile<position_of<Actor>>& home, std::uint32_t crowd) {
  return place_type<Actor> ? home.place_count() : home.crowds[crowd]->living();
}

/// Calls a field, or a function that takes an actor and may take its position and then its address.
template <class Actor>
decltype(auto) read_with(const auto& term, const Actor& actor, const position_of<Actor>& at,
                         std::uint64_t id) {
  using function = decltype(term);
  if constexpr (std::is_invocable_v<function, const Actor&>) {
    return std::invoke(term, actor);
  } else if constexpr (std::is_invocable_v<function, const Actor&, decltype(at)>) {
    return term(actor, at);
  } else {
    return term(actor, at, address{!agent_type<Actor> || has_mailbox<Actor> ? id : 0});
  }
}

/// As a type that sums do not overflow.
template <class T>
auto as_total(const T& value) {
  if constexpr (axes_of<T> != 0) {
    return point_cast<basic_point<decltype(as_total(value[0])), axes_of<T>>>(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<double>(value);
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<std::int64_t>(value);
  } else {
    return value;
  }
}

/// What can be read of all places, or all agents of a type. A *term* is a field, or a function of
/// the place or agent. Terms run on all threads; tiles are combined in order, so rounding is the
/// same on every layout. No reading changes a run.
template <class Actor, class World = world<position_of<Actor>>>
class readings {
  using tile_type = typename World::tile_type;

public:
  using position_type = position_of<Actor>;

  template <class Term>
  using value_of = std::remove_cvref_t<decltype(read_with(std::declval<Term>(),
                                                          std::declval<const Actor&>(), {}, 0))>;

  /// A `double` or a 64-bit integer; for points, a point of those.
  template <class Term>
  auto sum(const Term& term) const {
    using total = decltype(as_total(std::declval<value_of<Term>>()));
    const auto add = [](total& so_far, const auto& more) { so_far += as_total(more); };
    return fold(term, total{}, add, add);
  }

  std::int64_t count() const {
    std::uint64_t total = 0;
    for (const auto& part :
         whole_->collect([this](const tile_type& each) { return count_in<Actor>(each, crowd_); })) {
      total += *part;
    }
    return static_cast<std::int64_t>(total);
  }

  /// Those for which a term is true.
  std::int64_t count(const auto& term) const {
    return fold(
        term, std::int64_t{0}, [](std::int64_t& so_far, bool holds) { so_far += holds ? 1 : 0; },
        [](std::int64_t& so_far, std::int64_t more) { so_far += more; });
  }

  // These three leave out terms that are NaN, and are NaN if none is left.
  double mean(const auto& term) const {
    const vec2 both = sum([&term](const Actor& one, const position_type& at, address own) {
      const auto value = static_cast<double>(read_with(term, one, at, own.bits));
      return std::isnan(value) ? vec2{} : vec2{value, 1};
    });
    return both.x / both.y;
  }
  double min(const auto& term) const { return extreme(term, std::less{}); }
  double max(const auto& term) const { return extreme(term, std::greater{}); }

  /// Combines `first` and all terms with an associative `combine(T, T)`.
  template <class T>
  T reduce(const auto& term, T first, const auto& combine) const {
    const auto add = absorb_with<T>(combine);
    return combine_parts(std::move(first), combine, whole_->collect([&](const tile_type& each) {
      std::optional<T> so_far;
      for_each_in<Actor>(each, crowd_,
                         [&](const auto&... one) { add(so_far, read_with(term, one...)); });
      return so_far;
    }));
  }

  /// All terms; those of places row by row.
  template <class Term>
  std::vector<value_of<Term>> gather(const Term& term) const {
    return join(whole_->collect([&](const tile_type& each) {
      std::vector<value_of<Term>> part;
      for_each_in<Actor>(each, crowd_,
                         [&](const auto&... one) { part.push_back(read_with(term, one...)); });
      return part;
    }));
  }

  /// Calls `visit` as if it were a term, but on this thread, for all of them in one order.
  void for_each(const auto& visit) const {
    for_each_with_id([&](const auto&... one) { read_with(visit, one...); });
  }

  /// The same with `visit(actor, position, id)`.
  void for_each_with_id(const auto& visit) const {
    whole_->visit([&](const tile_type& each) { for_each_in<Actor>(each, crowd_, visit); });
  }

  const world_shape& shape() const { return whole_->shape(); }

protected:
  readings(World& whole, std::uint32_t crowd) : whole_(&whole), crowd_(crowd) {}

  template <class T>
  static auto absorb_with(const auto& combine) {
    return [&combine](std::optional<T>& so_far, const auto& more) {
      so_far = so_far ? static_cast<T>(combine(std::move(*so_far), static_cast<T>(more)))
                      : static_cast<T>(more);
    };
  }

  template <class T>
  static T combine_parts(T first, const auto& combine, const by_tile<std::optional<T>>& parts) {
    for (const auto& part : parts) {
      if (*part) first = combine(std::move(first), **part);
    }
    return first;
  }

  template <class T>
  std::vector<T> join(by_tile<std::vector<T>> parts) const {
    std::vector<T> all;
    if constexpr (place_type<Actor>) {
      const terrain<position_type>& land = whole_->land();
      all.resize(static_cast<std::size_t>(land.tiles().grid().volume()));
      for (std::uint64_t number = 0; number != parts.size(); ++number) {
        const area<position_type> bounds = land.bounds_of(number);
        position_type at = bounds.low;
        for (auto&& value : *parts[number]) {
          all[land.number_of(at)] = std::move(value);
          bounds.advance(at);
        }
      }
    } else {
      for (auto& part : parts) std::move(part->begin(), part->end(), std::back_inserter(all));
    }
    return all;
  }

  World* whole_;
  std::uint32_t crowd_;

private:
  template <class T>
  T fold(const auto& term, const T& none, const auto& add, const auto& merge) const {
    T all = none;
    for (const auto& part : whole_->collect([&](const tile_type& each) {
           T so_far = none;
           for_each_in<Actor>(each, crowd_,
                              [&](const auto&... one) { add(so_far, read_with(term, one...)); });
           return so_far;
         })) {
      merge(all, *part);
    }
    return all;
  }

  double extreme(const auto& term, auto beats) const {
    const auto keep = [beats](double& best, auto more) {
      if (std::isnan(best) || beats(static_cast<double>(more), best))
        best = static_cast<double>(more);
    };
    return fold(term, std::numeric_limits<double>::quiet_NaN(), keep, keep);
  }
};

}  // namespace throng::detail
