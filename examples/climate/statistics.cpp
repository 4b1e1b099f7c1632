#include "examples/climate/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace examples {
namespace {

/// n times the sum of the products of two variables' deviations from their means.
double comoment(std::int64_t n, std::int64_t products, std::int64_t ones, std::int64_t others) {
  return static_cast<double>(n * products - ones * others);
}

/// The chance that |t| < sqrt(freedom) tan(angle), which is a finite series in the angle's cosine.
double chance_within(double angle, int freedom) {
  const double cosine = std::cos(angle);
  const bool is_odd = freedom % 2 == 1;
  double sum = 0;
  double term = is_odd ? cosine : 1;
  for (int power = freedom % 2; power < freedom; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return is_odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

double student_t(double confidence, int freedom) {
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int round = 0; round != 60; ++round) {
    const double middle = (low + high) / 2;
    (chance_within(middle, freedom) < confidence ? low : high) = middle;
  }
  return std::sqrt(freedom) * std::tan(low);
}

}  // namespace

double line_fit::slope() const {
  return n < 3 ? NAN : comoment(n, xy, x, y) / comoment(n, xx, x, x);
}

double line_fit::slope_error() const {
  if (n < 3) return NAN;
  const double residue = comoment(n, yy, y, y) - slope() * comoment(n, xy, x, y);
  return std::sqrt(std::max(residue, 0.0) / static_cast<double>(n - 2) / comoment(n, xx, x, x));
}

std::vector<double> interval_widths(double confidence, int most) {
  std::vector<double> widths;
  for (int points = 0; points <= most; ++points) {
    widths.push_back(points < 3 ? NAN : student_t(confidence, points - 2));
  }
  return widths;
}

bounds central_bounds(std::span<std::int16_t> counts, double share) {
  if (counts.empty()) return {NAN, NAN};
  std::ranges::sort(counts);
  // A fifth of 50 is 10, however 1 - 0.6 is rounded.
  const double tail = static_cast<double>(counts.size()) * (1 - share) / 2 + 1e-9;
  const std::size_t cut = std::min(static_cast<std::size_t>(tail), (counts.size() - 1) / 2);
  return {static_cast<double>(counts[cut]), static_cast<double>(counts[counts.size() - 1 - cut])};
}

}  // namespace examples
