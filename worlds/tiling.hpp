#pragma once

#include <cstdint>

#include "throng/support/function_ref.hpp"
#include "throng/worlds/area.hpp"

namespace throng::detail {

/// How a grid falls into tiles, which are numbered row by row.
template <class Position>
class tiling {
public:
  /// A part of one tile that lies in the frame of another, `shift` away if a torus wraps between.
  struct overlap {
    std::uint64_t tile;
    area<Position> part;
    Position shift;
  };

  /// With `long_rows` a tile is four times as wide as it is high, for the sake of vector loops.
  tiling(const grid_shape& grid, std::uint64_t cells_per_tile, bool long_rows = false);

  const grid_shape& grid() const { return grid_; }
  std::uint64_t count() const { return count_; }
  area<Position> bounds_of(std::uint64_t tile) const;

  std::uint64_t tile_at(const Position& at) const {
    std::uint64_t tile = 0;
    for (std::size_t axis = grid_.rank; axis-- != 0;) {
      tile = tile * tiles_along_[axis] + static_cast<std::uint64_t>(at[axis] >> bits_[axis]);
    }
    return tile;
  }

  /// As much of a margin as can matter on this grid.
  Position margin_for(double distance) const;
  /// A tile and a margin around it, which stops at edges that do not wrap.
  area<Position> frame_of(std::uint64_t tile, const Position& margin) const;
  /// Lists where `box` lies in the frames of tiles.
  void for_each_overlap(const area<Position>& box, const Position& margin,
                        function_ref<void(const overlap&)> visit) const;

private:
  void list_overlaps(const area<Position>& box, const Position& margin, std::size_t axes,
                     overlap found, function_ref<void(const overlap&)> visit) const;

  grid_shape grid_;
  /// Sides are powers of two, so that finding a tile takes no division.
  std::array<unsigned, axes_of<Position>> bits_ = {};
  std::array<std::uint64_t, axes_of<Position>> tiles_along_ = {};
  std::uint64_t count_ = 1;
};

}  // namespace throng::detail
