#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/cli/recorder.hpp"
#include "throng/cli/request/deployment.hpp"
#include "throng/cli/run.hpp"
#include "throng/schedulers/settings.hpp"

namespace throng::cli {

/// Everything that the user asked of one run.
struct request {
  settings options;
  /// Unset, the model decides.
  std::optional<std::uint64_t> steps;
  std::optional<std::filesystem::path> out;
  recording records;
  std::optional<std::string> checkpoint;
  std::optional<std::uint64_t> checkpoint_every;
  /// Set in a sweep, where checkpoints only guard against interruption: one is written after so
  /// many seconds, and none at the end.
  std::optional<double> checkpoint_seconds;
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
