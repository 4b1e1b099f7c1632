#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "throng/viewer/json/json.hpp"

namespace throng::view {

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
