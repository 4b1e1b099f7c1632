#include "examples/layout/packing.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace examples::drawing {
namespace {

constexpr std::size_t quarter_turn = silhouette::quarter_turn;
constexpr std::size_t full_turn = 4 * quarter_turn;

/// Unit vectors all round, by halving angles.
const std::array<spot, full_turn + 1> compass = [] {
  std::array<spot, full_turn + 1> ways;
  for (std::size_t nth = 0; const spot axis : {spot{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}}) {
    ways[nth++ * quarter_turn] = axis;
  }
  for (std::size_t gap = quarter_turn / 2; gap != 0; gap /= 2) {
    for (std::size_t nth = gap; nth < full_turn; nth += 2 * gap) {
      const spot between = ways[nth - gap] + ways[nth + gap];
      ways[nth] = between / length_of(between);
    }
  }
  return ways;
}();

/// Fills rows of at most `width`. Within a row, boxes are stacked in columns as far as they fit.
/// Tells `put` where each goes, and returns the size of it all.
spot shelve(std::span<frame* const> tallest_first, float width, const auto& put) {
  spot all;
  spot next;
  float row_top = 0;
  float column_end = 0;
  for (frame* const each : tallest_first) {
    const auto fits = [&] {
      return next.x + each->size.x <= width && next.y + each->size.y <= all.y;
    };
    if (!fits()) next = {column_end, row_top};
    if (!fits()) {
      next = {column_end = 0, row_top = all.y};
      all.y += each->size.y;
    }
    put(*each, next);
    next.y += each->size.y;
    column_end = std::max(column_end, next.x + each->size.x);
    all.x = std::max(all.x, column_end);
  }
  return all;
}

}  // namespace

silhouette::silhouette() { reach.fill(std::numeric_limits<float>::lowest()); }

silhouette::silhouette(const level& drawn) : silhouette() {
  vertices = static_cast<float>(drawn.size());
  for (const spot at : std::span{drawn.spots}.first(drawn.size())) {
    for (std::size_t way = 0; way != full_turn; ++way) {
      const float along = dot(at, compass[way]);
      reach[way] = along > reach[way] ? along : reach[way];
    }
  }
}

void silhouette::operator+=(const silhouette& more) {
  vertices += more.vertices;
  for (std::size_t way = 0; way != full_turn; ++way) {
    reach[way] = std::max(reach[way], more.reach[way]);
  }
}

frame frame_of(const silhouette& shape) {
  const auto reach = [&](std::size_t way, std::size_t quarters) {
    return shape.reach[(way + quarters * quarter_turn) % full_turn];
  };
  const auto size_along = [&](std::size_t way) {
    return spot{reach(way, 0) + reach(way, 2), reach(way, 1) + reach(way, 3)};
  };
  const auto area_along = [&](std::size_t way) {
    const spot size = size_along(way);
    return (size.x + 1) * (size.y + 1);
  };
  std::size_t way =
      std::ranges::min(std::views::iota(std::size_t{0}, quarter_turn), {}, area_along);
  if (size_along(way).x < size_along(way).y) way += quarter_turn;

  const float scale = std::sqrt(std::max(1.0F, shape.vertices / area_along(way)));
  const spot size = size_along(way) * scale;
  const float margin = 0.5F + size.y / 64;
  return {size + spot{2 * margin, 2 * margin}, compass[way] * scale,
          spot{reach(way, 2), reach(way, 3)} * scale + spot{margin, margin}};
}

void pack(std::span<frame> frames) {
  std::vector<frame*> order;
  double area = 0;
  float width = 0;
  for (frame& each : frames) {
    order.push_back(&each);
    area += each.size.x * each.size.y;
    width = std::max(width, each.size.x);
  }
  std::ranges::stable_sort(order, std::greater{}, [](frame* each) { return each->size.y; });

  // Of a few widths, that which suits a screen best.
  const auto diagonal_at = [&](float tried) {
    const spot size = shelve(order, tried, [](frame&, spot) {});
    return length_of({size.x, 1.3F * size.y});
  };
  width = std::max(width, static_cast<float>(std::sqrt(area)));
  const std::array widths{width,         1.1F * width, 1.2F * width,
                          1.35F * width, 1.5F * width, 2 * width};
  shelve(order, std::ranges::min(widths, {}, diagonal_at),
         [](frame& each, spot corner) { each.shift += corner; });
}

}  // namespace examples::drawing
