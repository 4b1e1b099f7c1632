#include "throng/cli/session/showing.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "throng/cli/request/blame.hpp"
#include "throng/cli/request/checks.hpp"
#include "throng/cli/request/flags.hpp"
#include "throng/engine/rehearsal.hpp"
#include "throng/spaces/loss_error.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli {

showing::showing(const named_model& model, request asked, settings options, role& part,
                 output_folder& folder, std::atomic<bool>& can_wind_down)
    : model_(model),
      asked_(std::move(asked)),
      threads_(options.threads),
      links_(options.links ? std::make_shared<detail::rounds>(std::move(options.links)) : nullptr),
      part_(part),
      folder_(folder),
      can_wind_down_(can_wind_down),
      viewer_({.model = model.name,
               .serves = part.is_first(),
               .port = asked_.view_port,
               .starts_paused = asked_.paused,
               .objection = std::bind_front(&showing::objection, this),
               .vet = std::bind_front(&showing::vet, this),
               .build_next = std::bind_front(&showing::build_next, this)}) {}

showing::~showing() { viewer_.let_go(); }

report showing::run(const std::stop_token& halt) {
  sitting_ = session_for(asked_);
  if (part_.is_first()) part_.say("watch at " + viewer_.address());
  for (;;) {
    try {
      report ended = sitting_->run(halt, &viewer_);
      if (!asked_.paused) return ended;
      can_wind_down_ = true;
      part_.report_milestone(notice::lingering);
      viewer_.linger(sitting_->simulated(), halt);
      return ended;
    } catch (const view::superseded&) {
      take_up_next();
    }
  }
}

std::unique_ptr<session> showing::session_for(const request& asked) const {
  settings options = asked.options;
  options.threads = threads_;
  options.links = links_;
  auto made = std::make_unique<session>(model_, asked, std::move(options), part_, folder_);
  // From inside, a refusal in one space reaches all; and none goes on until all are ready.
  made->simulated().look_inside([&](auto& /*model*/) { made->prepare(); });
  made->simulated().is_true_anywhere(true);
  return made;
}

std::string showing::build_next(const view::restart& wanted) {
  const bool could_wind_down = can_wind_down_.exchange(false);
  std::string failure;
  begin_round();
  try {
    request asked = changed(wanted);
    next_ = session_for(asked);
    asked_ = std::move(asked);
  } catch (const loss_error&) {
    throw;
  } catch (const std::exception&) {
    failure = "the model cannot be built anew: " + current_failure().cause;
    can_wind_down_ = could_wind_down;
  }
  begin_round();
  return failure;
}

void showing::take_up_next() {
  sitting_ = std::move(next_);
  begin_round();
  if (part_.is_first() && asked_.out) folder_.take_up({});
}

/// Comes whenever the links pass from one simulation to another.
void showing::begin_round() const {
  if (links_) links_->begin_next();
}

request showing::changed(const view::restart& wanted) const {
  std::vector<argument> given = asked_.given;
  for (const auto& [name, value] : wanted.changes) {
    if (find_flag(name) != nullptr && name != "seed" && name != "steps") {
      throw input_error(name + " is a flag of the run, not a parameter");
    }
    std::erase_if(given, [&](const argument& each) { return detail::same_name(each.name, name); });
    if (value) given.push_back({name, *value, name});
  }
  return fitted_to(model_, make_request(std::move(given)));
}

std::string showing::objection(bool is_finished) const {
  if (asked_.checkpoint || !asked_.options.resume.empty())
    return "a run with checkpoints cannot be restarted";
  const bool would_lose_files = is_finished && asked_.out && !asked_.overwrite;
  return would_lose_files
             ? "a restart would replace the finished run's files, which needs --overwrite"
             : "";
}

void showing::vet(const view::restart& wanted) const {
  const request asked = changed(wanted);
  const detail::rehearsal trial(model_.build, asked.options.arguments);
  if (trial.refusal) throw input_error(*trial.refusal);
  if (const std::optional<argument>& unknown = trial.undeclared) {
    throw input_error(explain(unknown_parameter("", unknown->name, trial.declared), asked));
  }
  if (!asked.steps && !trial.declared.default_steps && asked_.steps) {
    throw input_error("steps: this model has no default");
  }
}

}  // namespace throng::cli
