#include "throng/viewer/layers/vertex_positions.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

#include "throng/actors/random.hpp"

namespace throng::view {
namespace {

constexpr double shard_side = 128;

/// The cell at which a Hilbert curve through a square arrives after so many. The side is a power
/// of 2.
vec2 along_curve(std::uint64_t side, std::uint64_t cells) {
  std::uint64_t x = 0;
  std::uint64_t y = 0;
  for (std::uint64_t quarter = 1; quarter < side; quarter *= 2, cells /= 4) {
    const std::uint64_t across = cells / 2 % 2;
    const std::uint64_t down = (cells ^ across) % 2;
    if (down == 0)
      std::tie(x, y) = across == 1 ? std::pair{quarter - 1 - y, quarter - 1 - x} : std::pair{y, x};
    x += quarter * across;
    y += quarter * down;
  }
  return {static_cast<double>(x), static_cast<double>(y)};
}

std::uint64_t side_for(std::uint64_t cells) {
  return std::bit_ceil(
      static_cast<std::uint64_t>(std::ceil(std::sqrt(static_cast<double>(cells)))));
}

/// Each coordinate is from -0.5 to 0.5.
vec2 wobble_of(std::uint64_t id) {
  const std::uint64_t bits = detail::mix(id);
  return vec2{static_cast<double>(bits & 0xffff), static_cast<double>(bits >> 48)} / 65536.0 -
         vec2{0.5, 0.5};
}

/// A rule from the fields `x` and `y`, or from the first that has them, if there are such.
detail::position_rule rule_from_fields(const detail::behavior_type& type) {
  const std::vector<detail::numeric_field> fields = type.numbers();
  for (const detail::numeric_field& x : fields) {
    if (x.name != "x" && !x.name.ends_with(".x")) continue;
    const auto y = std::ranges::find(fields, x.name.substr(0, x.name.size() - 1) + 'y',
                                     &detail::numeric_field::name);
    if (y == fields.end()) continue;
    return [x, y = *y, size = type.size](const void* all, std::size_t, std::size_t index) {
      const void* one = static_cast<const std::byte*>(all) + index * size;
      return vec2{number_at(one, x), number_at(one, y)};
    };
  }
  return {};
}

}  // namespace

vertex_positions::vertex_positions(const detail::graph_world& graph, const detail::looks& rules)
    : shard_count_(graph.tile_count()) {
  const detail::behavior_type& type = *graph.kind().type;
  const auto given = rules.positions.find(type.schema);
  rule_ = given != rules.positions.end() ? given->second : rule_from_fields(type);
}

vec2 vertex_positions::of(const detail::shard& home, detail::slot_id slot) const {
  if (rule_) return rule_(home.vertices, home.size(), slot);
  const box square = square_of(home.number);
  const std::uint64_t side = side_for(home.size());
  const vec2 cell =
      along_curve(side, slot * side * side / home.size()) + vec2{0.5, 0.5} + 0.7 * wobble_of(slot);
  return vec2{square.left, square.top} + cell * (shard_side / static_cast<double>(side));
}

box vertex_positions::square_of(std::uint64_t number) const {
  const vec2 corner = shard_side * along_curve(side_for(shard_count_), number);
  return {corner.x, corner.y, corner.x + shard_side, corner.y + shard_side};
}

}  // namespace throng::view
