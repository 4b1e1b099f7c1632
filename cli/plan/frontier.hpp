#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "throng/cli/plan/provisioning.hpp"

namespace throng::cli::planning {

/// A cluster that can run the job, with one space on each machine.
struct offer : timing {
  double cost = 0;
  /// Of each space.
  unsigned threads = 1;
  /// Empty if the job's memory is not known.
  std::optional<worker_room> room = {};
};

struct ranked_offers {
  /// Cheapest first: those that no other matches in both cost and time, and beats in one.
  std::vector<offer> frontier;
  /// The others, in the same order.
  std::vector<offer> dominated;
};

ranked_offers rank_offers(std::vector<offer> offers);

struct goal {
  enum kind_type : std::uint8_t { cheapest, fastest, budget, deadline };

  kind_type kind = cheapest;
  /// Money for a budget, and seconds for a deadline. An offer may just reach it.
  double limit = 0;
};

/// The fastest within a budget, or the cheapest within a deadline. Of equals, the first.
std::optional<std::size_t> choose(std::span<const offer> frontier, goal wanted);

}  // namespace throng::cli::planning
