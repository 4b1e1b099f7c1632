#include "throng/actors/random.hpp"

#include <cmath>
#include <numbers>
#include <stdexcept>

namespace throng::detail {

double portable_log(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // log m = 2 atanh s, and |s| < 0.172, so eleven terms of the series reach double precision.
  const double s = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int odd = 21; odd >= 1; odd -= 2) series = series * (s * s) + 1.0 / odd;
  return 2 * s * series + exponent * std::numbers::ln2;
}

double polar_factor(double squared_radius) {
  return std::sqrt(-2 * portable_log(squared_radius) / squared_radius);
}

void throw_empty_range() { throw std::invalid_argument("a random draw from an empty range"); }

}  // namespace throng::detail
