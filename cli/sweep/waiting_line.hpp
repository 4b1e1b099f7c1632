#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/cli/sweep/run_matrix.hpp"

namespace throng::cli::sweep {

/// The runs that are yet to start, and the policy that says which is next.
class waiting_line {
public:
  static constexpr std::size_t max_queues = 10'000;

  /// Runs that take their turns in order, or a group of such queues.
  struct queue {
    queue* parent = nullptr;
    std::vector<queue*> members = {};
    /// Some may have been taken through another.
    std::deque<std::uint64_t> runs = {};
    std::uint64_t waiting = 0;
    unsigned workers = 0;
    double seconds_served = 0;
  };

  /// Throws `input_error` if the design names too many queues.
  waiting_line(policy_kind policy, const run_matrix& matrix, std::span<const std::uint64_t> runs);
  waiting_line(const waiting_line&) = delete;
  waiting_line& operator=(const waiting_line&) = delete;

  std::uint64_t size() const { return all_.waiting; }
  /// Whom the next free worker serves, of so many in all. A run must be waiting.
  queue& choose(unsigned workers);
  bool is_express(const queue& chosen) const { return &chosen == &lane_; }
  std::optional<std::uint64_t> first_of(queue& chosen);

  void take(std::uint64_t run);
  /// Ahead of the others in its queue.
  void put_back(std::uint64_t run);
  /// Keeps it and its replicates out of the express lane.
  void note_as_long(std::uint64_t run) { is_long_[matrix_.point_of(run)] = true; }
  /// The lane closes after a few overstays in a row, since each wastes a run's work.
  void note_lane_outcome(bool has_overstayed) { overstays_ = has_overstayed ? overstays_ + 1 : 0; }

  static void begin_serving(queue& chosen);
  static void end_serving(queue& chosen, double seconds);

private:
  using directory = std::map<std::string, queue, std::less<>>;

  queue& queue_of(std::uint64_t run);
  static queue& member(queue& group, directory& among, std::string_view name);
  void count(std::uint64_t run, bool is_waiting);
  void fill_lane(std::span<const std::uint64_t> runs);

  policy_kind policy_;
  const run_matrix& matrix_;
  queue all_;
  queue lane_;
  unsigned overstays_ = 0;
  directory queues_;
  directory groups_;
  std::vector<bool> is_waiting_;
  std::vector<bool> is_long_;
};

}  // namespace throng::cli::sweep
