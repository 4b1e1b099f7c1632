#include "throng/schedulers/grid_layout.hpp"

#include <set>

#include <fmt/format.h>

#include "throng/actors/errors.hpp"

namespace throng::detail {
namespace {

std::int64_t tiles_along(std::int64_t length, unsigned tile_bits) {
  return ((length - 1) >> tile_bits) + 1;
}

}  // namespace

tile_interior tile::interior() const {
  if (grid == nullptr) return {};
  const auto inner = [this](std::int32_t length) {
    return static_cast<std::uint32_t>(std::max(0, length - 2 * grid->radius()));
  };
  const auto width = static_cast<std::uint32_t>(size.width);
  return {width, ((std::uint64_t{1} << 32) + width - 1) / width,
          static_cast<std::uint32_t>(grid->radius()),
          grid->offsets().empty() ? 0 : inner(size.width), inner(size.height)};
}

grid_layout::grid_layout(grid_shape shape, neighborhood around, unsigned tile_bits,
                         block_id first_block)
    : shape_(shape),
      radius_(around.radius),
      offsets_(around.offsets()),
      tile_bits_(tile_bits),
      tiles_across_(tiles_along(shape.size.width, tile_bits)),
      first_block_(first_block) {
  const auto [width, height] = shape.size;
  if (std::min(width, height) < 1 || std::max(width, height) > max_side) {
    throw input_error(
        fmt::format("a grid's sides are from 1 to {}, not {}x{}", max_side, width, height));
  }
  if (!shape.wraps) return;
  std::set<address> reached{address_at(0, 0)};
  std::vector<point> distinct;
  for (const point offset : offsets_) {
    if (reached.insert(address_at(offset.x, offset.y)).second) distinct.push_back(offset);
  }
  offsets_ = std::move(distinct);
}

std::uint64_t grid_layout::tile_count() const {
  return static_cast<std::uint64_t>(tiles_across_ * tiles_along(shape_.size.height, tile_bits_));
}

tile grid_layout::tile_of(block_id block) const {
  const auto index = static_cast<std::int64_t>(block - first_block_);
  const point origin{static_cast<std::int32_t>(index % tiles_across_ << tile_bits_),
                     static_cast<std::int32_t>(index / tiles_across_ << tile_bits_)};
  const std::int32_t side = 1 << tile_bits_;
  return {this,
          origin,
          {std::min(side, shape_.size.width - origin.x),
           std::min(side, shape_.size.height - origin.y)}};
}

}  // namespace throng::detail
