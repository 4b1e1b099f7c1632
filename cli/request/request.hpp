#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/cli/request/deployment.hpp"
#include "throng/cli/request/named_model.hpp"
#include "throng/cli/request/recording.hpp"
#include "throng/schedulers/settings.hpp"

namespace throng::cli {

/// When a run that has a folder for checkpoints writes one, besides on a signal.
struct checkpoint_policy {
  std::optional<std::uint64_t> every_steps;
  /// Unless steps are given.
  std::optional<double> every_seconds;
  /// They only guard against interruption, as in a sweep. So there is none at the end, the folder
  /// is made when it is first needed, and a failure to write one does not end the run.
  bool is_precaution = false;
};

/// Everything that the user asked of one run.
struct request {
  settings options;
  /// Unset, the model decides.
  std::optional<std::uint64_t> steps;
  std::optional<std::filesystem::path> out;
  recording records;
  std::optional<std::string> checkpoint;
  checkpoint_policy saving;
  /// By a sweep, which does so once for all its runs.
  bool are_inputs_checked = false;
  std::uint64_t max_rollbacks = 3;
  bool view = false;
  bool paused = false;
  std::uint16_t view_port = 0;
  bool overwrite = false;
  bool json = false;
  deployment where;
  /// What all this was made from: the keys of the files, then the flags.
  std::vector<argument> given;
};

/// Applies the files named by `--config`, then the other flags. A name that is not the runner's
/// becomes an argument for the model, which judges it.
request read_request(std::span<const std::string_view> words);
/// The same from flags that have been taken apart.
request request_of(std::span<const argument> typed);
/// The same from another request's `given`.
request make_request(std::vector<argument> given);

/// With the model's clock, unless it names one.
request with_clock_of(const named_model& model, request asked);

}  // namespace throng::cli
