// Each policy on simulated workers, against schedules worked out by hand.

#include <algorithm>
#include <map>
#include <numeric>

#include <doctest/doctest.h>

#include "throng/cli/sweep/shares.hpp"
#include "throng/cli/sweep/waiting_line.hpp"

namespace throng::cli::sweep {
namespace {

struct load {
  std::string queue;
  int seconds;
};

using start_times = std::vector<int>;

start_times schedule(policy_kind policy, unsigned workers, const std::vector<load>& loads) {
  factor design{.levels = loads.size(), .variables = {{{"steps", "N", "", ""}}}};
  for (const auto& [queue, seconds] : loads) {
    design.queues.push_back(queue);
    design.variables[0].add(std::to_string(seconds));
  }
  const run_matrix matrix({design}, {});
  std::vector<std::uint64_t> runs(loads.size());
  std::iota(runs.begin(), runs.end(), 0);
  waiting_line line(policy, matrix, runs);

  start_times starts(loads.size());
  std::multimap<int, std::pair<waiting_line::queue*, int>> ends;
  for (int now = 0; line.size() != 0;) {
    if (ends.size() == workers) {
      const auto ended = ends.extract(ends.begin());
      now = ended.key();
      waiting_line::end_serving(*ended.mapped().first, ended.mapped().second);
    }
    waiting_line::queue& chosen = line.choose(workers);
    const std::uint64_t run = line.first_of(chosen).value();
    line.take(run);
    waiting_line::begin_serving(chosen);
    starts[run] = now;
    ends.insert({now + loads[run].seconds, {&chosen, loads[run].seconds}});
  }
  return starts;
}

TEST_CASE("short runs wait behind long ones only under fifo") {
  const std::vector<load> mixed{{"a", 10}, {"a", 10}, {"a", 10}, {"b", 2}, {"b", 1}};
  CHECK(schedule(policy_kind::fifo, 2, mixed) == start_times{0, 0, 10, 10, 12});
  CHECK(schedule(policy_kind::fair, 2, mixed) == start_times{0, 3, 10, 0, 2});
  CHECK(schedule(policy_kind::express, 2, mixed) == start_times{0, 3, 10, 1, 0});
}

TEST_CASE("on one worker, fair queues get equal time") {
  CHECK(schedule(policy_kind::fair, 1, {{"a", 2}, {"a", 2}, {"b", 1}, {"b", 1}, {"b", 1}}) ==
        start_times{0, 4, 2, 3, 6});
}

TEST_CASE("queues below one name divide its share") {
  std::vector<load> loads;
  for (const char* queue : {"lab/ann", "lab/bob", "guest"})
    loads.insert(loads.end(), 3, {queue, 1});
  const start_times starts = schedule(policy_kind::fair, 4, loads);
  for (const auto& [first, at_once] : {std::pair{0, 1}, {3, 1}, {6, 2}}) {
    CHECK(std::count(starts.begin() + first, starts.begin() + first + 3, 0) == at_once);
  }
}

TEST_CASE("however a machine's shares are taken, they add up to no more than its memory") {
  constexpr std::uint64_t gibibyte = 1 << 30;
  for (const unsigned cores : {1U, 3U, 16U, 200U}) {
    const shares room({}, cores, gibibyte, std::nullopt, 1000);
    for (unsigned taken = 1; taken <= room.count(); ++taken) {
      CHECK(room.bytes_of(taken) + (room.count() - taken) * room.bytes_of(1) < gibibyte);
      CHECK(room.needed_for(static_cast<double>(room.bytes_of(taken))) == taken);
    }
    CHECK(room.count() * room.threads_of(1) <= cores);
  }
  CHECK(shares({}, 16, 64 * gibibyte, std::nullopt, 2).threads_of(1) == 8);
}

}  // namespace
}  // namespace throng::cli::sweep
