#include "throng/cli/plan/curves.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::cli::planning {
namespace {

/// Leaving a cache looks steeper than this over one stretch of sizes, but seldom over two.
constexpr double least_higher_power = 1.35;

/// A straight rise looks flatter than this only by rare chance.
constexpr double most_slowing_power = 0.8;

double power_between(data_point low, data_point high, double fixed = 0) {
  if (low.y <= fixed || high.y <= fixed || high.x <= low.x) return 0;
  return std::log((high.y - fixed) / (low.y - fixed)) / std::log(high.x / low.x);
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double extend_cost(std::span<const data_point> points, double x, double fixed) {
  const data_point last = points.back();
  if (x <= last.x) return last.y;
  if (points.size() == 1) return fixed + (last.y - fixed) * x / last.x;
  const data_point before = points[points.size() - 2];
  if (points.size() > 2) {
    const double power = std::min(power_between(points[points.size() - 3], before, fixed),
                                  power_between(before, last, fixed));
    if (power > least_higher_power) return fixed + (last.y - fixed) * std::pow(x / last.x, power);
  }
  return last.y + std::max(0.0, (last.y - before.y) / (last.x - before.x)) * (x - last.x);
}

double extend_power(std::span<const data_point> points, double x) {
  const data_point last = points.back();
  const double power = points.size() > 1 ? power_between(points[points.size() - 2], last) : 0;
  return last.y * std::pow(x / last.x, std::clamp(power, 0.0, 1.0));
}

double extend_growth(std::span<const data_point> points, double x, double fixed) {
  if (points.size() < 3 || x <= points.back().x) return extend_cost(points, x, fixed);
  const data_point first = points.front();
  const auto since_first = [&](data_point at) {
    return data_point{at.x - first.x, at.y - first.y};
  };
  const std::array rises{since_first(points[points.size() - 2]), since_first(points.back())};
  const bool slows = rises[0].y > 0 && power_between(rises[0], rises[1]) < most_slowing_power;
  return slows ? first.y + extend_power(rises, x - first.x) : extend_cost(points, x, fixed);
}

double time_share(double parallel_share, double lanes) {
  return 1 - parallel_share + parallel_share / lanes;
}

double parallel_share(double on_one, double on_several, double lanes) {
  if (lanes <= 1 || on_one <= 0) return 0;
  // A few lanes cannot show that the last hundredth is parallel too.
  return std::clamp((1 - on_several / on_one) / (1 - 1 / lanes), 0.0, 0.99);
}

}  // namespace throng::cli::planning
