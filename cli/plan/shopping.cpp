#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "throng/cli/plan/plan.hpp"
#include "throng/cli/plan/plan_text.hpp"
#include "throng/support/memory.hpp"

namespace throng::cli::planning {
namespace {

/// A machine must have room for the error of a prediction too.
constexpr double memory_margin = 1.15;

/// Keeps the clusters that have the memory, and the nearest miss among the others.
class offer_list {
public:
  explicit offer_list(const plan_request& asked) : asked_(asked) {}

  /// Section 8.1: workers on one machine compete, so it gets one space, with a thread for each
  /// core.
  unsigned threads_on(const machine& kind) const {
    const unsigned given = asked_.run.options.threads;
    return std::min(kind.cores, given != 0 ? given : settings::max_threads);
  }

  void add(const timing& job, std::optional<double> bytes_each) {
    offer made{job, cost_of(job, asked_.billing), threads_on(job.kind)};
    if (bytes_each) {
      made.room = room_for_workers(job.kind, job.count, *bytes_each, asked_.taken_bytes);
      least_bytes_ = std::min(least_bytes_, *bytes_each);
      most_room_ = std::max(most_room_, job.kind.memory_bytes - asked_.taken_bytes);
    }
    if (!made.room || made.room->workers_beside_taken >= job.count)
      offers.push_back(std::move(made));
  }

  std::string lack_of_memory() const {
    return fmt::format("a machine needs {} or more, and the largest has {} free{}",
                       detail::amount_of_memory(least_bytes_), detail::amount_of_memory(most_room_),
                       asked_.runs ? "" : "; see --max-machines and --max-memory");
  }

  std::vector<offer> offers;

private:
  const plan_request& asked_;
  double least_bytes_ = std::numeric_limits<double>::infinity();
  double most_room_ = 0;
};

/// Past the fewest machines that fit, sizes grow by a third or more: no forecast tells closer ones
/// apart.
void add_predicted(offer_list& list, const forecast& whole, const machine& kind,
                   const plan_request& asked) {
  const std::size_t before = list.offers.size();
  for (unsigned count = 1;;) {
    const auto each = whole.on_cluster(count, list.threads_on(kind), asked.link);
    if (!each) return;
    list.add({kind, count, each->seconds()}, each->peak_bytes * memory_margin);
    if (count == asked.max_machines) return;
    count = std::min(count + 1 + (list.offers.size() > before ? count / 3 : 0), asked.max_machines);
  }
}

std::string out_of_reach(std::span<const offer> frontier, goal wanted) {
  if (wanted.kind == goal::budget) {
    return fmt::format("the cheapest cluster, {}, costs {}, which is over the budget of {}",
                       cluster_text(frontier.front()), money_text(frontier.front().cost),
                       money_text(wanted.limit));
  }
  return fmt::format("the fastest cluster, {}, takes {}, which is past the deadline of {}",
                     cluster_text(frontier.back()), seconds_text(frontier.back().seconds),
                     seconds_text(wanted.limit));
}

}  // namespace

void shop(plan& answer, const plan_request& asked, std::span<const machine> catalog,
          std::span<const timing> timings) {
  offer_list list(asked);
  if (answer.predicted) {
    for (const machine& kind : catalog) add_predicted(list, answer.predicted->whole, kind, asked);
  } else {
    answer.notes.push_back(fmt::format("Times are as measured in {}.", asked.runs.value()));
    std::optional<double> bytes_each = asked.worker_bytes;
    if (!bytes_each && asked.graph.edges > 0) {
      bytes_each = giraph_worker_bytes(asked.graph.edges);
      answer.notes.emplace_back(
          "A worker's memory is that of graph drawing on Giraph; see --worker-memory.");
    }
    for (const timing& job : timings) list.add(job, bytes_each);
  }
  answer.offers = rank_offers(std::move(list.offers));
  const goal wanted = asked.wanted.value_or(goal{});
  answer.choice = choose(answer.offers.frontier, wanted);
  if (answer.choice) return;
  answer.shortfall = "nothing fits: " + (answer.offers.frontier.empty()
                                             ? list.lack_of_memory()
                                             : out_of_reach(answer.offers.frontier, wanted));
}

}  // namespace throng::cli::planning
