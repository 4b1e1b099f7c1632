#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/cli/plan/frontier.hpp"
#include "throng/cli/request/own_flags.hpp"
#include "throng/cli/request/request.hpp"

namespace throng::cli::planning {

struct sampling_limits {
  /// Of all samples together.
  double seconds = 20;
  /// Of one.
  double bytes = 2 * bytes_per_gb;
  /// Of the run's size. Unset, it is a tenth, or more while samples fit in the processor's cache.
  std::optional<double> share = {};
};

/// The link between two machines.
struct link_figures {
  double delay_seconds = 0.0005;
  double bytes_per_second = 1e9 / 8;
};

/// Everything that the user asked of `plan`.
struct plan_request {
  /// The run to be planned.
  request run;

  std::optional<std::string> catalog;
  std::optional<std::string> runs;
  billing_unit billing = billing_unit::second;
  std::optional<goal> wanted;
  unsigned max_machines = 16;
  link_figures link;
  /// Of each machine.
  double taken_bytes = 0;
  std::optional<double> worker_bytes;
  /// Each is 0 unless given.
  detail::graph_counts graph;

  sampling_limits limits;
  /// Unset, the planner finds the parameters that are the size.
  std::optional<std::vector<std::string>> scale;

  std::optional<std::string> config_file;
  std::optional<std::string> table_file;
  std::optional<std::string> picture_file;
};

std::span<const own_flag<plan_request>> plan_flags();

/// Flags that are not the planner's describe the run. Throws `input_error`.
plan_request read_plan_request(std::span<const std::string_view> words);

/// Throws `input_error` if the name of this argument is unknown, and suggests the nearest.
[[noreturn]] void reject_unknown(const argument& given, const request& run,
                                 model_description model);

}  // namespace throng::cli::planning
