#include "throng/cli/plan/provisioning.hpp"

#include <algorithm>
#include <cmath>

namespace throng::cli::planning {

double giraph_worker_bytes(double edges) { return (0.000004 * edges + 1) * bytes_per_gb; }

worker_room room_for_workers(const machine& kind, unsigned count, double least_bytes_each,
                             double taken_bytes) {
  const auto fitting_in = [&](double bytes) {
    constexpr double rounding = 1e-9;  // 4.2 GB do hold three of 1.4.
    return std::clamp(std::floor(bytes / least_bytes_each + rounding), 0.0, 1e12);
  };
  const double most = std::min(2.0 * kind.cores, fitting_in(kind.memory_bytes));
  return {
      .cluster_bytes = count * kind.memory_bytes,
      .least_bytes_each = least_bytes_each,
      .most_workers = static_cast<std::uint64_t>(count * most),
      .workers_beside_taken =
          static_cast<std::uint64_t>(count * fitting_in(kind.memory_bytes - taken_bytes)),
      .most_bytes_each = most == 0 ? least_bytes_each : kind.memory_bytes / most,
  };
}

double cost_of(const timing& job, billing_unit unit) {
  constexpr double hour = 3600;
  const double period = unit == billing_unit::hour ? hour : 1;
  const double hours = std::max(1.0, std::ceil(job.seconds / period)) * period / hour;
  // Rounded, so that costs which are equal on paper are equal to each other and to a budget.
  constexpr double parts = 1e10;
  return std::round(job.count * job.kind.price_per_hour * hours * parts) / parts;
}

double seconds_per_step_and_gb(const timing& job, double steps) {
  return job.seconds / steps / (job.count * job.kind.memory_bytes / bytes_per_gb);
}

double performance_index(const timing& job, detail::graph_counts graph) {
  return graph.vertices / graph.edges / (job.count * job.seconds);
}

}  // namespace throng::cli::planning
