#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "throng/engine/description.hpp"
#include "throng/engine/results.hpp"
#include "throng/io/picture.hpp"
#include "throng/schedulers/settings.hpp"
#include "throng/schedulers/totals.hpp"
#include "throng/spaces/checkpoints/checkpoint.hpp"
#include "throng/spaces/figures.hpp"

namespace throng {

namespace detail {
struct model_state;
}

class model;
using model_function = std::function<void(model&)>;

/// The parameters of a model, found by calling it with spawning switched off.
model_description describe(const model_function& build);

/// One run of a model. Simulations share nothing, so a program may hold several, on any threads.
/// Bad settings and inputs throw `input_error`; a run that breaks down throws `run_error`, and
/// throws it again if it is used further.
///
/// With `settings::links`, every space makes the same calls of `do_all`, `run_until_quiet`,
/// `digest`, `results`, `per_space`, `write_checkpoint` and those for recording, and gets the same
/// answers. The destructor waits for the others, so any one of them may read actors and write
/// outputs.
class simulation {
public:
  /// Ends a run, as the model's `stop_when` does. It is asked before the first step and, under the
  /// step clock, after each in which anything has happened. It may read the model.
  using condition = std::function<bool()>;

  /// Builds the model and runs step 0; with `settings::resume`, then puts a checkpoint in its
  /// place.
  explicit simulation(const model_function& build, settings options = {});
  simulation(simulation&&) noexcept;
  simulation& operator=(simulation&&) noexcept;
  ~simulation();

  /// Runs `count` more steps, or fewer if the run is stopped. The real clock also stops early when
  /// all is quiet.
  void do_all(std::uint64_t count, const condition& is_done = {});
  /// Runs until no mail is on its way and no timeout is set. A model with `each_step` is never
  /// quiet, and needs a condition.
  void run_until_quiet(const condition& is_done = {});
  /// Makes the run in progress, or else the next, return after its current step. Any thread may
  /// call this and `step`.
  void stop();
  /// Whether the last run under the step clock ended for that reason. All spaces think the same.
  bool was_stopped() const;
  /// The last step that is complete.
  std::uint64_t step() const;

  /// For a condition: the next step in which anything will happen.
  std::optional<std::uint64_t> next_step() const;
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
  /// Saves the run as it is between two steps, so also from a condition. The folder, which is space
  /// 0's, is made if need be, and keeps this checkpoint and the one before. If it cannot be written
  /// this throws, but the run can go on.
  void write_checkpoint(const std::string& folder, const checkpoint_options& options = {}) const;
  /// Whether that would refuse the folder as another run's. It is for space 0 alone.
  bool is_another_runs(const std::string& checkpoint_folder) const;

  // For recording.
  std::vector<std::string> observation_names() const;
  std::vector<result_value> observe() const;
  /// There is a table for each type of place or agent. A space that passes no sink only waits.
  std::vector<std::string> table_names() const;
  void write_table(std::size_t nth, const std::function<void(std::string_view)>& csv_sink) const;
  std::vector<std::string> frame_names() const;
  void draw_frame(std::size_t nth, const std::function<void(const picture&)>& sink) const;
  /// Throws `input_error` if the model would never end by itself.
  void require_an_end() const;
  /// Whether any space passes true.
  bool is_true_anywhere(bool here) const;
  /// For the viewer, which all spaces let look at the model together.
  void look_inside(const std::function<void(detail::model_state&)>& look) const;

private:
  struct parts;
  std::unique_ptr<parts> parts_;
};

}  // namespace throng
