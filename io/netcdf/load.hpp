#pragma once

#include <functional>
#include <span>
#include <type_traits>

#include "throng/io/netcdf/array.hpp"
#include "throng/worlds/places.hpp"

namespace throng {
namespace detail {

/// A part of an array, and its values row by row.
struct array_batch {
  array_box box;
  std::span<const double> values;
};

/// Reads, a batch at a time, what this space's tiles cover, and has `fill` called for each.
void load_tiles(world_base& world, const world_shape& shape, const coordinates& tile_sides,
                function_ref<std::uint64_t(const coordinates&)> tile_at, const lazy_array& from,
                function_ref<void(ground&, const array_batch&)> fill);

}  // namespace detail

/// Gives each place its value of an array with the same sides. `take` is a floating-point field, or
/// a function of the place and the value, which is called on several threads. This is a collective
/// call, in which each space reads only the part that it holds.
template <class Place>
void load(const places<Place>& into, const lazy_array& from, const auto& take) {
  using position = detail::position_of<Place>;
  const auto give = [&take](Place& one, double value) {
    if constexpr (std::is_member_object_pointer_v<std::remove_cvref_t<decltype(take)>>) {
      using field = std::remove_reference_t<decltype(one.*take)>;
      static_assert(std::is_floating_point_v<field>,
                    "a missing value is NaN, so load a float or a double, or pass a function");
      one.*take = static_cast<field>(value);
    } else {
      std::invoke(take, one, value);
    }
  };
  const auto fill = [&give](detail::ground& each, const detail::array_batch& batch) {
    const auto& tile = static_cast<detail::tile<position>&>(each);
    const detail::array_box own = detail::box_of(tile.bounds);
    const auto fill_row = [&](const detail::coordinates& at, std::size_t length) {
      Place* next = static_cast<Place*>(tile.places) + own.cell_of(at);
      for (const double value : batch.values.subspan(batch.box.cell_of(at), length)) {
        give(*next++, value);
      }
    };
    detail::for_each_stretch(detail::overlap_of(own, batch.box), own, 1, fill_row);
  };
  const auto& tiles = into.world().land().tiles();
  const auto tile_at = [&tiles](const detail::coordinates& at) {
    position same;
    for (std::size_t axis = 0; axis != detail::axes_of<position>; ++axis) same[axis] = at[axis];
    return tiles.tile_at(same);
  };
  detail::load_tiles(into.world(), into.shape(), detail::box_of(tiles.bounds_of(0)).high, tile_at,
                     from, fill);
}

}  // namespace throng
