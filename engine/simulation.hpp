#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "throng/engine/description.hpp"
#include "throng/schedulers/settings.hpp"
#include "throng/schedulers/totals.hpp"
#include "throng/spaces/figures.hpp"

namespace throng {

class model;
using model_function = std::function<void(model&)>;

/// An integer is a `std::uint64_t` only if it is too large for the first.
using result_value = std::variant<std::int64_t, double, std::string, std::uint64_t>;
using named_result = std::pair<std::string, result_value>;

/// The parameters of a model, found by calling it with spawning switched off.
model_description describe(const model_function& build);

/// One run of a model. Simulations share nothing, so a program may hold several, on any threads.
/// Bad settings and inputs throw `input_error`; a run that breaks down throws `run_error`, and
/// throws it again if it is used further.
///
/// With `settings::links`, every space makes the same calls of `do_all`, `run_until_quiet`,
/// `digest`, `results` and `per_space`, and gets the same answers. The destructor waits for the
/// others, so any one of them may read actors and write outputs.
class simulation {
public:
  /// Builds the model and runs step 0.
  explicit simulation(const model_function& build, settings options = {});
  simulation(simulation&&) noexcept;
  simulation& operator=(simulation&&) noexcept;
  ~simulation();

  /// Runs `count` more steps, or fewer if the run is stopped. The real clock also stops early when
  /// all is quiet.
  void do_all(std::uint64_t count);
  /// Runs until no mail is on its way and no timeout is set.
  void run_until_quiet();
  /// Makes the run in progress, or else the next, return after its current step. Any thread may
  /// call this and `step`.
  void stop();
  /// The last step that is complete.
  std::uint64_t step() const;

  /// The settings in force, with `threads` resolved.
  const settings& options() const;
  const model_description& description() const;
  throng::totals totals() const;
  /// 32 hex digits that cover the whole state of the run; none under the real clock.
  std::optional<std::string> digest() const;
  /// The model's results as of now, in the order declared.
  std::vector<named_result> results() const;
  /// By space; one that was lost is left out.
  std::vector<space_figures> per_space() const;
  /// The names of the files that `write_outputs` makes.
  std::vector<std::string> output_names() const;
  /// Writes the model's own files into a directory that exists.
  void write_outputs(const std::string& directory) const;

private:
  struct parts;
  std::unique_ptr<parts> parts_;
};

}  // namespace throng
