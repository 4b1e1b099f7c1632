#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/throng.hpp"

namespace examples {

/// A least-squares line through whole numbers. Its sums are exact, so a slope of 0.5 is just that.
struct line_fit {
  std::int64_t n = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
  THRONG_STATE(line_fit, n, x, y, xx, xy, yy)

  void add(std::int64_t at, std::int64_t value) {
    *this = {n + 1, x + at, y + value, xx + at * at, xy + at * value, yy + value * value};
  }

  /// Both are NaN with fewer than three points.
  double slope() const;
  double slope_error() const;
};

/// For each number of points from 0 to `most`, how many standard errors a confidence interval
/// reaches to either side of a slope: Student's t, with two degrees of freedom fewer.
std::vector<double> interval_widths(double confidence, int most);

struct bounds {
  double lower = 0;
  double upper = 0;
  THRONG_STATE(bounds, lower, upper)
};

/// The least and the greatest of the central share of the counts, which it sorts. NaN for none.
bounds central_bounds(std::span<std::int16_t> counts, double share);

}  // namespace examples
