#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "throng/cli/request/fingerprints.hpp"
#include "throng/cli/request/request.hpp"
#include "throng/engine/simulation.hpp"

namespace throng::cli {

/// What became of a run.
struct report {
  std::string model = {};
  /// The request, with the model's default steps and the number of threads filled in.
  request in_force;
  model_description description;
  /// The last step that is complete.
  std::uint64_t steps = 0;
  totals counts = {};
  std::optional<std::string> digest = {};
  std::vector<named_result> results = {};
  std::vector<std::string> output_names = {};
  std::vector<input_file> inputs = {};
  /// The step of the checkpoint that it went on from.
  std::optional<std::uint64_t> resumed_from = {};
  /// The steps after which a resumed run changed parameters.
  std::vector<std::uint64_t> branched_at = {};
  double setup_seconds = 0;
  double run_seconds = 0;
  unsigned spaces = 1;
  /// Without those that were lost.
  std::vector<space_figures> per_space = {};

  /// The largest of any space.
  std::uint64_t peak_rss_bytes() const {
    std::uint64_t peak = 0;
    for (const space_figures& each : per_space) peak = std::max(peak, each.peak_rss_bytes);
    return peak;
  }
};

/// A few lines for a person.
std::string summary_text(const report& run);
/// The one line of `--json`.
std::string json_text(const report& run);
/// What it takes to repeat the run and to check the repeat; nothing in it depends on timing.
std::string manifest_text(const report& run);

}  // namespace throng::cli
