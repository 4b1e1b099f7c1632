#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <vector>

#include "throng/spaces/network.hpp"

namespace throng {

/// What goes wrong on links within a process. The seed decides each delay, and where the cut falls.
struct link_faults {
  std::uint64_t seed = 0;
  /// Each frame is held up for `latency` and a random part of `jitter`; a link keeps its order.
  std::chrono::microseconds latency{};
  std::chrono::microseconds jitter{};
  /// If not 0, one link is cut, at a frame from 1 to this of those that one of its ends sends.
  std::uint64_t cut_within = 0;
};

/// The networks of `size` spaces that are threads of this process, by rank.
std::vector<std::shared_ptr<network>> in_process_networks(unsigned size, link_faults faults = {});

}  // namespace throng
