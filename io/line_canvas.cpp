#include "throng/io/line_canvas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng {
namespace {

/// The first and past the last of `count` pixels whose centers lie between two coordinates.
std::pair<std::size_t, std::size_t> pixels_between(double low, double high, std::int32_t count) {
  const auto after = [count](double at) {
    return static_cast<std::size_t>(std::clamp<double>(at + 0.5, 0, count));
  };
  return {after(low), after(high)};
}

color color_at(std::span<const color> palette, double shade) {
  const double place = std::clamp(shade, 0.0, 1.0) * static_cast<double>(palette.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return blend(palette[below], palette[std::min(below + 1, palette.size() - 1)],
               place - static_cast<double>(below));
}

}  // namespace

void line_canvas::add_line(vec2 from, vec2 to, const pen& with) {
  const vec2 way = to - from;
  const double squared = dot(way, way);
  if (!std::isfinite(squared)) return;
  const double reach = (with.width + 1) / 2;
  const vec2 onto_line = squared > 0 ? way / squared : vec2{};

  // It is walked along its longer axis, with a few pixels across at each step.
  const std::size_t along = std::abs(way.x) >= std::abs(way.y) ? 0 : 1;
  const std::size_t across = 1 - along;
  const point sides{size_.width, size_.height};
  const double slope = squared > 0 ? way[across] / way[along] : 0;
  const double spread = reach * length(vec2{1, slope});
  const auto [low, high] = std::minmax(from[along], to[along]);
  for (auto [step, last] = pixels_between(low - reach, high + reach, sides[along]); step < last;
       ++step) {
    vec2 center;
    center[along] = static_cast<double>(step) + 0.5;
    const double middle = from[across] + (center[along] - from[along]) * slope;
    for (auto [side, end] = pixels_between(middle - spread, middle + spread, sides[across]);
         side < end; ++side) {
      center[across] = static_cast<double>(side) + 0.5;
      const vec2 nearest = from + way * std::clamp(dot(center - from, onto_line), 0.0, 1.0);
      const double cover = std::clamp(reach - length(center - nearest), 0.0, 1.0);
      const auto [x, y] = along == 0 ? std::pair{step, side} : std::pair{side, step};
      pixel& inked = pixels_[y * static_cast<std::size_t>(size_.width) + x];
      inked.ink += static_cast<float>(cover * with.weight);
      inked.shades += static_cast<float>(cover * with.weight * with.shade);
    }
  }
}

picture line_canvas::develop(color paper, std::span<const color> palette) const {
  double ink = 0;
  double covered = 0;
  for (const pixel& each : pixels_) {
    ink += each.ink;
    covered += std::min(each.ink, 1.0F);
  }
  const double usual_ink = ink > 0 ? ink / covered : 1;
  // One share of the tone keeps a lone line visible, and the other tells crowds apart.
  const auto tone = [usual_ink](double amount) {
    return 0.35 * amount / (amount + 0.5) + 0.65 * amount / (amount + 0.5 * usual_ink);
  };

  picture made{size_, {}};
  made.pixels.reserve(pixels_.size());
  for (const auto [amount, shades] : pixels_) {
    made.pixels.push_back(
        amount > 0 ? blend(paper, color_at(palette, shades / amount), tone(amount)) : paper);
  }
  return made;
}

}  // namespace throng
