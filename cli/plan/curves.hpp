#pragma once

#include <span>
#include <vector>

// Ways to go beyond a few measurements. Points come in order of `x`, and there is at least one.
namespace throng::cli::planning {

struct data_point {
  double x;
  double y;
};

double median(std::vector<double> values);

/// Follows the line through the last two points, which leaves out a fixed part and costs that only
/// small runs have. Where the last three show that `y - fixed` grows as a higher power of `x`, it
/// follows that power.
double extend_cost(std::span<const data_point> points, double x, double fixed = 0);

/// Follows the power, from 0 to 1, that joins the last two points: as a border grows with an area.
double extend_power(std::span<const data_point> points, double x);

/// As `extend_cost`, but where the last three points show that the rise since the first is slowing
/// down, it goes on slowing down.
double extend_growth(std::span<const data_point> points, double x, double fixed);

/// Amdahl's law: the time on `lanes`, as a share of the time on one.
double time_share(double parallel_share, double lanes);

/// The same law backwards, from the time on one lane and on several.
double parallel_share(double on_one, double on_several, double lanes);

}  // namespace throng::cli::planning
