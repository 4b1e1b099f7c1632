#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "throng/cli/launch/role.hpp"
#include "throng/cli/output/bookmark.hpp"
#include "throng/cli/output/output_folder.hpp"
#include "throng/cli/output/report.hpp"
#include "throng/cli/request/named_model.hpp"
#include "throng/cli/system/timing.hpp"
#include "throng/viewer/viewer.hpp"

namespace throng::cli {

/// One space's simulation, from building or resuming it to its report. All spaces make each call
/// together, and space 0 sees to the files.
class session {
public:
  /// `options` are those asked for, with the links. Space 0 has claimed `folder` if there is one.
  session(const named_model& model, const request& asked, settings options, role& part,
          output_folder& folder);

  /// Completes the request, and throws `input_error` if it does not suit the model. `run` does this
  /// unless it has been done.
  void prepare();
  /// Runs to the end and publishes the outputs. After a request to `halt` it writes a checkpoint at
  /// the end of a step, and throws `halted`.
  report run(const std::stop_token& halt, view::viewer* watcher = nullptr);

  simulation& simulated() { return sim_; }

private:
  simulation build(const request& asked, settings options);
  request filled_in(request asked) const;
  void check();
  /// Returns where the records start from.
  std::optional<bookmark> prepare_output();
  bookmark take_up_records(bookmark saved);
  bookmark begin_records();
  std::filesystem::path out() const;
  name_test is_record() const;
  void advance(const std::stop_token& halt, view::viewer* watcher);
  void sum_up();
  /// Empty for a program that has only one model, whose name is merely that of its file.
  std::string_view model_word() const;

  const named_model& model_;
  role& part_;
  output_folder& folder_;
  std::optional<checkpoint_info> resumed_;
  const stopwatch setup_;
  simulation sim_;
  report run_;
  bool is_prepared_ = false;
};

}  // namespace throng::cli
