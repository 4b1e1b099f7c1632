#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "test/reference/diary.hpp"
#include "throng/engine/simulation.hpp"

namespace throng::test::reference {

/// Where a run in the engine has come to.
struct standing {
  throng::totals totals;
  std::string digest;
  std::uint64_t first_step = 0;
  std::vector<space_figures> spaces;
};

/// Runs the program in one space of the engine up to a step. At the last it takes a census, and
/// before that it writes a checkpoint to `folder`.
standing simulate(const production& show, const settings& options, std::uint64_t to,
                  const std::string& folder = {});

}  // namespace throng::test::reference
