// The layer of the actors of one grid.

#include "throng/viewer/layers/cells.hpp"

namespace throng::view {
namespace {

using detail::block;

class grid_layer final : public layer {
public:
  grid_layer(const detail::behavior_type& type, const detail::grid_layout& grid) : grid_(grid) {
    name = type.name();
    kind = "grid";
    is_cells = may_change_kind = true;
    width = grid.size().width;
    height = grid.size().height;
    usual = actor_kind::of(type);
    blocks = {grid.first_block(), grid.first_block() + grid.tile_count()};
  }

  layer_samples take_samples(detail::space& home, const framing& frame,
                             coloring& colors) const override {
    const lattice mesh(frame, grid_.size().width, grid_.size().height);
    return gather(
        home, [&](const block& each) { return range_of(each).meets(mesh); },
        [&](const block& each) {
          return sample_cells(each, range_of(each), mesh, colors, any_position);
        });
  }

  bool may_hold(const detail::block_identity& one, address actor) const override {
    return one.id == detail::block_of(actor) && detail::seat_of(actor) < one.area.size.area();
  }

  std::optional<sighting> find(const block& one, address actor) const override {
    const detail::occupant seated = one.actors.find(detail::seat_of(actor));
    if (!seated) return std::nullopt;
    sighting seen = sighting::of(seated);
    const point at = one.identity.area.position(seated.seat);
    seen.position = {at.x, at.y};
    return seen;
  }

  address cell_at(std::int64_t x, std::int64_t y,
                  std::optional<std::int32_t> /*z*/) const override {
    return x < grid_.size().width && y < grid_.size().height ? grid_.address_at(x, y) : address{};
  }

private:
  static cell_range range_of(const block& one) {
    const detail::grid_tile& area = one.identity.area;
    return {area.origin.x, area.origin.y, area.size.width, area.size.height};
  }

  const detail::grid_layout& grid_;
};

}  // namespace

void add_grid(layer_list& all, const detail::behavior_type& type, const detail::grid_layout& grid) {
  all.push_back(std::make_unique<grid_layer>(type, grid));
}

}  // namespace throng::view
