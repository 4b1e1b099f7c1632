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
#include "throng/engine/description.hpp"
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

/// What to say of a name in `asked` that neither the runner nor the model knows: where it was
/// written, and the nearest name in that place's spelling.
std::string explain(const unknown_parameter& error, const request& asked);

/// The argument that an error quotes or starts with, or null if that is none or several.
const argument* blamed_by(std::string_view error, std::span<const argument> given);

/// The text of an error in building the model, led by file, line and key if it is about a value
/// from a configuration file.
std::string explain(const input_error& error, const request& asked);

/// Throws `input_error` if one of the runner's flags would hide a parameter.
void check_parameter_names(const model_description& model);

/// Throws `input_error` if the flags ask for checkpoints that the run cannot have.
void check_checkpoints(const request& asked);

/// Throws `input_error` if a flag asks for records that the run would not write. A key in a file
/// may do so, as it serves many runs.
void check_records(const request& in_force, const simulation& run);

}  // namespace throng::cli
