#include "throng/cli/sweep/waiting_line.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "throng/cli/system/text.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::cli::sweep {
namespace {

constexpr unsigned workers_for_each_lane = 8;
constexpr unsigned most_overstays = 3;

/// A guess at which runs are the longer: the product of their counts and sides.
double bulk_of(const run_matrix& matrix, std::uint64_t run) {
  double bulk = 1;
  matrix.for_each_value(run, [&](const variable& varied, const std::string& value) {
    if (varied.declared.placeholder == "N") {
      bulk *= 1 + std::abs(detail::parse_number<double>(value).value_or(0));
    } else if (varied.declared.placeholder.starts_with("WxH")) {
      for (const auto side : detail::parse_sides(value)) bulk *= side;
    }
  });
  return bulk;
}

}  // namespace

waiting_line::waiting_line(policy_kind policy, const run_matrix& matrix,
                           std::span<const std::uint64_t> runs)
    : policy_(policy), matrix_(matrix), is_waiting_(matrix.runs()), is_long_(matrix.points()) {
  for (const std::uint64_t run : runs) {
    queue_of(run).runs.push_back(run);
    count(run, true);
  }
  if (policy == policy_kind::express) fill_lane(runs);
}

void waiting_line::fill_lane(std::span<const std::uint64_t> runs) {
  std::vector<std::pair<double, std::uint64_t>> ranked;
  for (const std::uint64_t run : runs) ranked.emplace_back(bulk_of(matrix_, run), run);
  std::ranges::sort(ranked);
  for (const auto& [bulk, run] : ranked) lane_.runs.push_back(run);
}

waiting_line::queue& waiting_line::queue_of(std::uint64_t run) {
  if (policy_ == policy_kind::fifo) return all_;
  const std::string_view name = matrix_.queue_of(run);
  if (const auto found = queues_.find(name); found != queues_.end()) return found->second;
  if (queues_.size() == max_queues) {
    throw input_error(fmt::format("a design names at most {}", counted(max_queues, "queue")));
  }
  // In a group of its own name, beside any queues that are named below it.
  queue* group = &all_;
  for (std::size_t end = 0; end != name.npos;) {
    end = name.find('/', end + 1);
    group = &member(*group, groups_, name.substr(0, end));
  }
  return member(*group, queues_, name);
}

waiting_line::queue& waiting_line::member(queue& group, directory& among, std::string_view name) {
  const auto [entry, is_new] = among.try_emplace(std::string{name}, queue{.parent = &group});
  if (is_new) group.members.push_back(&entry->second);
  return entry->second;
}

waiting_line::queue& waiting_line::choose(unsigned workers) {
  const bool is_lane_free =
      overstays_ < most_overstays && lane_.workers * workers_for_each_lane < workers;
  if (is_lane_free && first_of(lane_)) return lane_;
  // Workers count first: by time alone, long runs could take them all whenever they lagged.
  const auto claim = [](const queue* each) {
    return std::tuple{each->waiting == 0, each->workers, each->seconds_served};
  };
  queue* chosen = &all_;
  while (!chosen->members.empty()) chosen = *std::ranges::min_element(chosen->members, {}, claim);
  return *chosen;
}

std::optional<std::uint64_t> waiting_line::first_of(queue& chosen) {
  for (; !chosen.runs.empty(); chosen.runs.pop_front()) {
    const std::uint64_t run = chosen.runs.front();
    if (is_waiting_[run] && !(is_express(chosen) && is_long_[matrix_.point_of(run)])) return run;
  }
  return std::nullopt;
}

void waiting_line::take(std::uint64_t run) { count(run, false); }

void waiting_line::put_back(std::uint64_t run) {
  queue_of(run).runs.push_front(run);
  if (policy_ == policy_kind::express) lane_.runs.push_front(run);
  count(run, true);
}

void waiting_line::count(std::uint64_t run, bool is_waiting) {
  is_waiting_[run] = is_waiting;
  for (queue* each = &queue_of(run); each != nullptr; each = each->parent) {
    is_waiting ? ++each->waiting : --each->waiting;
  }
}

void waiting_line::begin_serving(queue& chosen) {
  for (queue* each = &chosen; each != nullptr; each = each->parent) ++each->workers;
}

void waiting_line::end_serving(queue& chosen, double seconds) {
  for (queue* each = &chosen; each != nullptr; each = each->parent) {
    --each->workers;
    each->seconds_served += seconds;
  }
}

}  // namespace throng::cli::sweep
