#include "throng/engine/populations.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "throng/spaces/space.hpp"

namespace throng::detail {

void visit_actors(space& home, const state_type* wanted, block_range blocks,
                  const run_visitor& visitor) {
  home.visit(wanted, blocks, visitor);
}

std::vector<subtotal> add_up(space& home, const state_type* wanted, block_range blocks,
                             const run_adder& add) {
  return home.add_up(wanted, blocks, add);
}

block_range blocks_of(const grid_layout& grid) {
  return {grid.first_block(), grid.first_block() + grid.tile_count()};
}

extent size_of(const grid_layout& grid) { return grid.size(); }

address address_on(const grid_layout& grid, point position) {
  return grid.address_at(position.x, position.y);
}

point position_on(const grid_layout& grid, address actor) {
  const auto [first, end] = blocks_of(grid);
  if (block_of(actor) < first || block_of(actor) >= end) {
    throw std::out_of_range(fmt::format("actor {} is not on this grid", to_string(actor)));
  }
  return grid.tile_of(block_of(actor)).position(seat_of(actor));
}

void throw_outside(std::uint64_t index, std::uint64_t size) {
  throw std::out_of_range(fmt::format("no actor {} in a population of {}", index, size));
}

}  // namespace throng::detail
