#include <algorithm>
#include <array>
#include <limits>

#include <throng/io/line_canvas.hpp>
#include <throng/io/png_writer.hpp>

#include "examples/layout/vertices.hpp"

using namespace throng;

namespace examples::drawing {
namespace {

constexpr double longer_side = 1600;
constexpr double margin = 40;
constexpr color paper = rgb(0xfcfbf7);
/// From the shortest edges to the longest.
constexpr std::array inks{rgb(0x9c1750), rgb(0x5b2383), rgb(0x1c4596), rgb(0x0f7f96),
                          rgb(0x2e9e78)};

vec2 widened(spot at) { return {at.x, at.y}; }

/// Goes through the blocks one at a time, and meets each edge once.
void trace(const graph<particle>& drawn, const auto& on_vertex, const auto& on_edge) {
  drawn.for_each([&](const particle& one) {
    if (one.kept.empty() || std::isnan(one.at.x)) return;
    const level& finest = one.kept.front().levels.front();
    for (std::uint32_t node = 0; node != finest.size(); ++node) {
      const spot at = finest.spots[node];
      on_vertex(widened(at), finest.links_of(node).empty());
      for (const link& each : finest.links_of(node)) {
        if (at < finest.spots[each.to]) on_edge(widened(at), widened(finest.spots[each.to]));
      }
    }
  });
}

struct survey {
  static constexpr double far = std::numeric_limits<double>::infinity();

  vec2 low{far, far};
  vec2 high{-far, -far};
  double vertices = 0;
  double edges = 0;
  double total_length = 0;
};

survey survey_of(const graph<particle>& drawn) {
  survey all;
  trace(
      drawn,
      [&](vec2 at, bool /*is_lone*/) {
        all.low = {std::min(all.low.x, at.x), std::min(all.low.y, at.y)};
        all.high = {std::max(all.high.x, at.x), std::max(all.high.y, at.y)};
        ++all.vertices;
      },
      [&](vec2 from, vec2 to) {
        all.total_length += length(to - from);
        ++all.edges;
      });
  if (all.vertices == 0) all.low = all.high = {};
  return all;
}

}  // namespace

void write_picture(const std::string& path, const graph<particle>& drawn) {
  const survey all = survey_of(drawn);
  const vec2 size = all.high - all.low;
  const double zoom = (longer_side - 2 * margin) / std::max({size.x, size.y, 1.0});
  const auto pixel_of = [&](vec2 at) { return (at - all.low) * zoom + vec2{margin, margin}; };
  const vec2 corner = pixel_of(all.high) + vec2{margin + 0.5, margin + 0.5};
  line_canvas canvas{{static_cast<std::int32_t>(corner.x), static_cast<std::int32_t>(corner.y)}};

  // Strokes grow with the pixels that there are to a vertex, and dots vanish before lines do.
  const double spacing = std::sqrt(corner.x * corner.y / (all.vertices + 1));
  const double width = std::clamp(spacing / 50, 1.0, 3.0);
  const double dot_size = std::min(spacing / 10, 14.0);
  trace(
      drawn,
      [&](vec2 at, bool is_lone) {
        const double diameter = is_lone ? std::max(dot_size, std::min(zoom / 3, 3.0)) : dot_size;
        if (is_lone || diameter > 1.5)
          canvas.add_line(pixel_of(at), pixel_of(at), {diameter, 0, 4});
      },
      [&](vec2 from, vec2 to) {
        const double ratio = length(to - from) * all.edges / all.total_length;
        canvas.add_line(pixel_of(from), pixel_of(to), {width, ratio * ratio / (ratio * ratio + 1)});
      });
  write_png(path, canvas.develop(paper, inks));
}

}  // namespace examples::drawing
