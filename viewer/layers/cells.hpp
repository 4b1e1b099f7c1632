#pragma once

#include <algorithm>
#include <cstdint>

#include "throng/viewer/layers/layer.hpp"

namespace throng::view {

/// A rectangle of cells that one block holds, row by row in its slots. Some may lie before its
/// first slot or after its last.
struct cell_range {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t first_slot = 0;

  /// With no samples yet, and no columns if it has none of the lattice's cells.
  patch patch_in(const lattice& mesh, std::int64_t& rows) const {
    const auto index = [&](std::int64_t way, std::int64_t count) {
      return std::clamp<std::int64_t>((way + mesh.stride - 1) / mesh.stride, 0, count);
    };
    patch made{.column = index(x - mesh.left, mesh.columns), .row = index(y - mesh.top, mesh.rows)};
    rows = index(y + height - mesh.top, mesh.rows) - made.row;
    made.columns = rows == 0 ? 0 : index(x + width - mesh.left, mesh.columns) - made.column;
    return made;
  }

  bool meets(const lattice& mesh) const {
    std::int64_t rows = 0;
    return patch_in(mesh, rows).columns != 0;
  }
};

/// For actors whose rules take none.
inline point any_position(std::int64_t /*x*/, std::int64_t /*y*/) { return {}; }

/// `position_at(x, y)` gives what a rule takes for a position.
layer_samples sample_cells(const detail::block& block, const cell_range& range, const lattice& mesh,
                           coloring& colors, const auto& position_at) {
  std::int64_t rows = 0;
  layer_samples taken;
  patch& part = taken.patches.emplace_back(range.patch_in(mesh, rows));
  part.samples.assign(static_cast<std::size_t>(part.columns * rows), colors.choice.nothing());
  const detail::behavior_type* type = nullptr;
  sampler take;
  sample* next = part.samples.data();
  const std::int64_t slots = block.actors.slot_count();
  for (std::int64_t row = part.row; row != part.row + rows; ++row) {
    const std::int64_t y = mesh.top + row * mesh.stride;
    std::int64_t x = mesh.left + part.column * mesh.stride;
    const std::int64_t slot_at_0 = range.first_slot + (y - range.y) * range.width - range.x;
    for (const sample* const end = next + part.columns; next != end; ++next, x += mesh.stride) {
      const std::int64_t slot = slot_at_0 + x;
      if (slot < 0 || slot >= slots) continue;
      const detail::occupant one = block.actors.in_slot(static_cast<detail::slot_id>(slot));
      if (!one) continue;
      if (one.type != type) take = colors.for_kind(actor_kind::of(*(type = one.type)));
      if (take.takes_numbers()) {
        const auto slots_left =
            static_cast<detail::slot_id>(std::min(slots - slot, (end - next) * mesh.stride));
        const std::int64_t more = (block.actors.run_length(one, slots_left) - 1) / mesh.stride;
        take.take_numbers(static_cast<const std::byte*>(one.actor),
                          static_cast<std::size_t>(mesh.stride) * type->size,
                          {next, next + more + 1});
        next += more;
        x += more * mesh.stride;
        continue;
      }
      const auto position = position_at(x, y);
      *next = take(one.actor, &position, block.identity.origin.bits + one.seat);
    }
  }
  return taken;
}

}  // namespace throng::view
