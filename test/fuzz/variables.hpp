#pragma once

#include <vector>

#include "throng/cli/sweep/factors.hpp"

namespace throng::test {

/// What a sweep may vary: a parameter of each kind, and the runner's flags.
inline const std::vector<cli::sweep::variable>& sweep_variables() {
  static const auto all = cli::sweep::variables_of({{{"ants", "N", "9", ""},
                                                     {"density", "X", "0.5", ""},
                                                     {"size", "WxH", "8x8", ""},
                                                     {"rule", "TEXT", "", ""},
                                                     {"wraps", "", "true", ""}},
                                                    {}});
  return all;
}

}  // namespace throng::test
