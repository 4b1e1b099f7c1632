#pragma once

#include <functional>

#include "throng/cli/launch/role.hpp"
#include "throng/cli/launch/watchdog.hpp"
#include "throng/cli/request/named_model.hpp"
#include "throng/cli/request/request.hpp"

namespace throng::cli {

/// A space's time in its job, from joining to taking leave.
class membership {
public:
  /// Returns once the job has gathered. A lost peer then ends the process with status 1, after
  /// `clean_up`, unless the simulation fails first. Under the real clock only space 0's loss does.
  membership(const named_model& model, const request& asked, role& part,
             const std::function<void()>& clean_up);

  /// Those asked for, with the links and the threads filled in.
  const settings& options() const { return options_; }

private:
  settings options_;
  watchdog watchdog_;
};

}  // namespace throng::cli
