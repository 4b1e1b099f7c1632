#pragma once

#include <functional>
#include <span>
#include <vector>

#include "throng/cli/plan/curves.hpp"
#include "throng/cli/plan/sampler.hpp"
#include "throng/cli/plan/size_parameter.hpp"

namespace throng::cli::planning {

/// A figure of each sample, against its share of the run.
std::vector<data_point> against_size(std::span<const sample> samples, const auto& figure) {
  std::vector<data_point> points;
  for (const sample& each : samples) {
    points.push_back({each.asked.share, std::invoke(figure, each)});
  }
  return points;
}

/// One or two sizes, from small to large, each laid out in two ways.
struct comparison {
  std::vector<sample> on_one;
  std::vector<sample> on_several;

  bool empty() const { return on_one.empty(); }
};

/// The measurements behind a forecast. All but the first two may be empty.
struct survey {
  /// Nearly all of its memory is the process's own.
  sample smallest;
  /// Up to three, with the same steps, from small to large.
  std::vector<sample> by_size;
  /// One of those, and then ever longer runs of its size.
  std::vector<sample> by_steps = {};
  /// One thread against all cores.
  comparison by_threads = {};
  /// One space against two, with a thread for each.
  comparison by_spaces = {};
};

struct survey_scope {
  bool other_machines = false;
  bool clusters = false;
};

/// Shares out the time for sampling, and takes the samples.
survey take_survey(std::span<const size_parameter> sizes, sampler& runs, survey_scope scope);

}  // namespace throng::cli::planning
