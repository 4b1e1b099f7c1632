#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>

#include "throng/viewer/viewer.hpp"

namespace throng::view {

/// Takes a run forward in parts, to the same end that it would come to in one.
struct legs {
  /// So many steps or, given none, until it is stopped. Returns whether the run has come to its
  /// end.
  bool take_leg(std::optional<std::uint64_t> steps) const {
    if (last_step) {
      return take_steps(std::min(steps.value_or(*last_step), *last_step - run.step())) ||
             run.step() >= *last_step;
    }
    if (!steps) return take_steps(std::nullopt);
    // One at a time, so as not to pass the step at which all is quiet.
    for (advance(0); *steps != 0 && !run.was_stopped(); --*steps) {
      if (!run.next_step() || take_steps(1)) return true;
      if (run.options().clock == clock_kind::real && was_stopped()) break;
    }
    return false;
  }

  simulation& run;
  std::optional<std::uint64_t> last_step;
  const viewer::stepper& advance;
  /// All spaces call this together.
  std::function<bool()> was_stopped;

private:
  /// Returns whether the run has ended by itself.
  bool take_steps(std::optional<std::uint64_t> steps) const {
    const std::uint64_t start = run.step();
    advance(steps);
    return !was_stopped() && (!steps || run.step() < start + *steps);
  }
};

}  // namespace throng::view
