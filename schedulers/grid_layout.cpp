#include "throng/schedulers/grid_layout.hpp"

#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

std::int64_t tiles_along(std::int64_t length, unsigned tile_bits) {
  return ((length - 1) >> tile_bits) + 1;
}

}  // namespace

tile_interior grid_tile::interior() const {
  if (grid == nullptr) return {};
  const auto inner = [this](std::int32_t length) {
    return static_cast<std::uint32_t>(std::max(0, length - 2 * grid->radius()));
  };
  const auto width = static_cast<std::uint32_t>(size.width);
  return {width, ((std::uint64_t{1} << 32) + width - 1) / width,
          static_cast<std::uint32_t>(grid->radius()),
          grid->offsets().empty() ? 0 : inner(size.width), inner(size.height)};
}

grid_layout::grid_layout(const world_shape& shape, neighborhood around, unsigned tile_bits,
                         block_id first_block)
    : shape_(shape),
      radius_(around.radius),
      tile_bits_(tile_bits),
      tiles_across_(tiles_along(size().width, tile_bits)),
      first_block_(first_block) {
  if (shape_.rank != 2 || around.form == neighborhood::kind::hexagonal || around.has_center) {
    throw input_error(
        "a grid of plain actors has two dimensions and a Moore or von Neumann neighborhood; "
        "Places may have others");
  }
  if (radius_ < 0 || radius_ > max_radius) {
    throw input_error(
        fmt::format("a neighborhood's radius is from 0 to {}, not {}", max_radius, radius_));
  }
  for (const coordinates& way : offsets_of(around, shape_)) {
    offsets_.push_back(point_cast<point>(way));
  }
}

std::uint64_t grid_layout::tile_count() const {
  return static_cast<std::uint64_t>(tiles_across_ * tiles_along(size().height, tile_bits_));
}

grid_tile grid_layout::tile_of(block_id block) const {
  const auto index = static_cast<std::int64_t>(block - first_block_);
  const point origin{static_cast<std::int32_t>(index % tiles_across_ << tile_bits_),
                     static_cast<std::int32_t>(index / tiles_across_ << tile_bits_)};
  const std::int32_t side = 1 << tile_bits_;
  return {this,
          origin,
          {std::min(side, size().width - origin.x), std::min(side, size().height - origin.y)}};
}

}  // namespace throng::detail
