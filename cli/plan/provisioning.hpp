#pragma once

#include <cstdint>

#include "throng/cli/plan/catalog.hpp"
#include "throng/io/graphs/graph_named.hpp"

// The equations of chapter 7 of Agron Cela, "Large Scale Distributed Computing in the Cloud", 2016.
namespace throng::cli::planning {

enum class billing_unit : std::uint8_t { second, hour };

/// 7.3: the least that a worker of the thesis's graph drawing needs, 0.000004 x edges + 1 GB.
double giraph_worker_bytes(double edges);

/// How many workers a cluster has room for. None spans two machines, so each machine's share of the
/// quotients is rounded down.
struct worker_room {
  /// 7.2, 7.6 and 7.8.
  double cluster_bytes = 0;
  double least_bytes_each = 0;
  /// 7.1 and 7.4: no more than two for each core.
  std::uint64_t most_workers = 0;
  /// 7.5: those that fit, not those that are needed.
  std::uint64_t workers_beside_taken = 0;
  /// 7.7: what each of the most workers can have.
  double most_bytes_each = 0;
};

/// `taken_bytes` is of each machine.
worker_room room_for_workers(const machine& kind, unsigned count, double least_bytes_each,
                             double taken_bytes);

/// 7.10. A second or an hour that has begun is paid for.
double cost_of(const timing& job, billing_unit unit);

/// 7.9.
double seconds_per_step_and_gb(const timing& job, double steps);

/// 7.15.
double performance_index(const timing& job, detail::graph_counts graph);

}  // namespace throng::cli::planning
