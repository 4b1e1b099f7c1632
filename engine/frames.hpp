#pragma once

#include <cstddef>
#include <functional>

#include "throng/engine/looks.hpp"
#include "throng/io/picture.hpp"
#include "throng/worlds/readings.hpp"

namespace throng {
namespace detail {

/// A picture of a world from above, at a size that suits a screen.
class canvas {
public:
  canvas(const world_shape& shape, bool is_grid);

  /// Both take the first two coordinates of a position.
  void paint_place(double x, double y, color shade);
  void paint_agent(double x, double y, color shade);

  picture take() { return std::move(image_); }

private:
  void fill(double left, double top, double side, color shade);

  bool is_grid_;
  /// Pixels to a unit of length.
  double scale_;
  picture image_;
};

}  // namespace detail

/// What one kind of place or agent adds to a frame.
struct layer {
  world_shape shape;
  bool is_grid;
  std::function<void(detail::canvas&)> paint;
  /// For the viewer.
  detail::type_key type;
  detail::color_rule shade;
};

/// `rule` is a term that gives a `color`. Of a grid with more than two dimensions, the places of
/// the middle plane are shown, and all agents.
template <class Actor>
layer painted(const detail::readings<Actor>& all, auto rule) {
  const auto paint = [all, rule](detail::canvas& sheet) {
    const auto& sides = all.shape().sides;
    all.for_each_with_id([&](const Actor& one, const auto& at, std::uint64_t id) {
      if constexpr (detail::agent_type<Actor>) {
        sheet.paint_agent(at[0], at[1], detail::read_with(rule, one, at, id));
      } else {
        for (std::size_t axis = 2; axis < sides.size(); ++axis) {
          if (at[axis] != static_cast<std::int32_t>(sides[axis] / 2)) return;
        }
        sheet.paint_place(at[0], at[1], detail::read_with(rule, one, at, id));
      }
    });
  };
  using position = detail::position_of<Actor>;
  const auto shade = [rule](const void* one, const void* at, std::uint64_t id) -> color {
    return detail::read_with(rule, *static_cast<const Actor*>(one),
                             *static_cast<const position*>(at), id);
  };
  return {all.shape(), detail::on_grid<position>, paint, &detail::schema_of<Actor>, shade};
}

}  // namespace throng
