#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "throng/cli/sweep/errands.hpp"
#include "throng/cli/sweep/forecast.hpp"
#include "throng/cli/sweep/machine.hpp"

namespace throng::cli::sweep {

/// Says whether an attempt at a run is its last, and sees to it that a further one fares better.
class retry_policy {
public:
  retry_policy(std::string program, errands& orders, forecast& needs)
      : program_(std::move(program)), orders_(orders), needs_(needs) {}

  /// If not, the outcome has been made one that can be kept. `room` is that of the worker's
  /// machine.
  bool goes_again(const worker& hand, const shares& room, Outcome& outcome);

private:
  bool starts_afresh(const Outcome& failure);
  bool gets_more_memory(const worker& hand, const shares& room, Outcome& outcome);

  std::string program_;
  errands& orders_;
  forecast& needs_;
  /// The runs whose worker has died once.
  std::set<std::uint64_t> suspects_;
};

}  // namespace throng::cli::sweep
