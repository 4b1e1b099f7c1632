#pragma once

#include <atomic>
#include <memory>
#include <stop_token>
#include <string>

#include "throng/cli/session/session.hpp"
#include "throng/spaces/rounds.hpp"
#include "throng/viewer/viewer.hpp"

namespace throng::cli {

/// A space's run under `--view`: one session, and another for each restart.
class showing {
public:
  /// `options` are those asked for, with the links. It sets `can_wind_down` while a signal should
  /// only end the wait at the end of the run.
  showing(const named_model& model, request asked, settings options, role& part,
          output_folder& folder, std::atomic<bool>& can_wind_down);
  ~showing();

  /// The report of the last session.
  report run(const std::stop_token& halt);

private:
  request changed(const view::restart& wanted) const;
  std::string objection(bool is_finished) const;
  void vet(const view::restart& wanted) const;
  std::unique_ptr<session> session_for(const request& asked) const;
  std::string build_next(const view::restart& wanted);
  void take_up_next();
  void begin_round() const;

  const named_model& model_;
  request asked_;
  unsigned threads_;
  std::shared_ptr<detail::rounds> links_;
  role& part_;
  output_folder& folder_;
  std::atomic<bool>& can_wind_down_;
  view::viewer viewer_;
  std::unique_ptr<session> sitting_;
  /// Built while the last is still whole, so that a restart that fails loses nothing.
  std::unique_ptr<session> next_;
};

}  // namespace throng::cli
