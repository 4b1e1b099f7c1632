#pragma once

#include <string>

#include "throng/schedulers/settings.hpp"
#include "throng/support/errors.hpp"

namespace throng::test {

/// The smallest `max_live` under which `run(options)` ends, as the refusals of smaller ones name
/// it.
std::uint64_t tightest_cap(settings options, const auto& run) {
  for (options.max_live = 1;;) {
    try {
      run(options);
      return options.max_live;
    } catch (const resource_error& refusal) {
      const std::string text = refusal.what();
      if (!text.starts_with("max-live")) throw;
      const std::uint64_t named = std::stoull(text.substr(text.rfind(' ')));
      if (named <= options.max_live) throw;
      options.max_live = named;
    }
  }
}

}  // namespace throng::test
