#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/cli/plan/plan_request.hpp"
#include "throng/cli/plan/sample.hpp"
#include "throng/cli/system/failure.hpp"
#include "throng/cli/system/signals.hpp"
#include "throng/cli/system/transient_folder.hpp"

namespace throng::cli::planning {

/// A sample did not run to its end.
struct sample_failure {
  /// As the model's process put it.
  failure fault;
  trial asked;

  /// Throws it as an error of the whole command.
  [[noreturn]] void raise() const;
};

/// Makes small runs of one model, each in a process of its own, and keeps them within the limits.
/// While it lives, a signal ends the program and leaves no process or file behind.
class sampler {
public:
  /// `model_word` follows `run`. It is empty in a program with one model.
  sampler(std::string model_word, model_description model, const plan_request& asked);
  ~sampler();

  const request& run() const { return asked_.run; }
  const model_description& model() const { return model_; }
  const sampling_limits& limits() const { return limits_; }
  const std::filesystem::path& scratch() const { return scratch_.path(); }

  double seconds_left() const { return limits_.seconds - seconds_spent_; }

  /// Nothing if it needs more than `seconds`, or too much memory. Throws `sample_failure`, or
  /// `input_error` if the model refuses an argument that is as the user gave it.
  std::optional<sample> take(const trial& wanted, double seconds);

  /// Takes the trials in turn, so that a change of load hits all, and again while `seconds` last.
  /// Empty if not even one round fits.
  std::vector<sample> measure(std::span<const trial> trials, double seconds);

private:
  void blame_argument(std::string_view cause, const trial& wanted) const;

  std::string model_word_;
  model_description model_;
  const plan_request& asked_;
  sampling_limits limits_;
  double seconds_spent_ = 0;
  transient_folder scratch_;
  exit_on_signal interruption_;
};

/// `--size 64x64 --agents 4000`.
std::string sizes_text(const trial& shown);

}  // namespace throng::cli::planning
