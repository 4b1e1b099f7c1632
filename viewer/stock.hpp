#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "throng/engine/simulation.hpp"
#include "throng/viewer/json/json.hpp"

namespace throng::view {

/// The keys of the status that stay for a whole run.
json facts_of(const simulation& run, std::optional<std::uint64_t> last_step);

/// Those that change. All spaces call this together.
json stock_of(const simulation& run);

/// The numeric observations over time, at a bounded number of steps.
class chronicle {
public:
  void add(std::uint64_t step, const json& observations);
  /// Its `steps` and `observations`.
  json series() const;

private:
  std::vector<std::pair<std::uint64_t, json>> points_;
  /// The latest point stays only once it is this far from the one before.
  std::uint64_t least_gap_ = 1;
};

}  // namespace throng::view
