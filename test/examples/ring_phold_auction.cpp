#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "examples/models.hpp"
#include "test/engine/runs.hpp"

namespace throng::test {
namespace {

/// The mean number of renewals by `horizon`, with gaps uniform from 1 to 100.
double mean_renewals(std::size_t horizon) {
  std::vector<double> chance_at(horizon + 101);
  chance_at[0] = 1;
  double mean = -1;
  for (std::size_t time = 0; time <= horizon; ++time) {
    mean += chance_at[time];
    for (std::size_t gap = 1; gap <= 100; ++gap) chance_at[time + gap] += chance_at[time] / 100;
  }
  return mean;
}

/// The log prints addresses, and a scheduler gets to see their values.
std::map<std::string, address> auction_addresses(const settings& options) {
  std::map<std::string, address> found;
  const auto watched = [&](model& m) {
    m.add_scheduler("watching", [&](const mail_route& route) {
      // Only the auctioneer, the first to be made, writes here.
      if (route.receiver < route.sender) found[to_string(route.sender)] = route.sender;
      return std::uint64_t{0};
    });
    examples::auction(m);
  };
  simulation{watched,
             {.seed = options.seed,
              .threading = options.threading,
              .scheduler = "watching",
              .arguments = options.arguments}}
      .run_until_quiet();
  return found;
}

struct sale {
  /// For each lot, what it is worth to those in the room, in the order in which they bid.
  std::vector<std::vector<int>> worths;
  /// Whether a hammer fell while a bid was on its way.
  bool hurried = false;
  std::int64_t sold = 0;
  std::int64_t revenue = 0;
};

sale hold_auction(settings options) {
  const auto addresses = auction_addresses(options);
  std::stringstream log;
  options.log = {activity::send, activity::process, activity::become};
  options.log_sink = [&log](std::string_view lines) { log << lines; };
  simulation run{examples::auction, options};
  run.run_until_quiet();
  CHECK_MESSAGE(run.totals().actors == 1, "every bidder has gone home");
  CHECK(run.totals().waiting == 0);

  sale held{{}, false, whole_result(run, "sold"), whole_result(run, "revenue")};
  std::vector<std::vector<address>> rooms;
  for (std::string line; std::getline(log, line);) {
    std::string step, kind, actor, role, subject, link, other;
    std::istringstream{line} >> step >> kind >> actor >> role >> subject >> link >> other;
    if (kind == "become" && subject == "selling") rooms.emplace_back();
    if (kind == "process" && subject == "bid" && role != "selling") held.hurried = true;
    if (kind != "send" || subject != "asking") continue;
    const address bidder = addresses.at(other);
    if (std::ranges::count(rooms.back(), bidder) == 0) rooms.back().push_back(bidder);
  }
  for (std::size_t lot = 0; lot < rooms.size(); ++lot) {
    // Active bidders have a block each, and fifo goes by block.
    if (options.threading == threading_kind::active) std::ranges::sort(rooms[lot]);
    auto& worths = held.worths.emplace_back();
    for (const address bidder : rooms[lot]) {
      worths.push_back(random_for(options.seed, bidder.bits, lot).between(50, 300));
    }
  }
  return held;
}

/// At each price the first who can afford it, and does not lead already, takes the lead.
int hammer_price(const std::vector<int>& worths) {
  std::size_t leader = worths.size();
  for (int price = 0;; price += 10) {
    std::size_t next = 0;
    while (next < worths.size() && (next == leader || worths[next] < price + 10)) ++next;
    if (next == worths.size()) return price;
    leader = next;
  }
}

/// The last bid that the runner-up would make. The price is that or the next, in any order.
int runner_up_limit(std::vector<int> worths) {
  std::ranges::sort(worths, std::greater{});
  return worths.size() < 2 ? 0 : worths[1] / 10 * 10;
}

}  // namespace

TEST_CASE("each of a ring's tokens hops once a step") {
  const std::pair<int, int> rings[] = {{1, 1}, {2, 5}, {7, 0}, {3000, 1}, {1025, 4000}};
  for (const auto& ring : rings) {
    for (const std::string scatter : {"false", "true"}) {
      INFO(ring.first, " actors, ", ring.second, " tokens, scatter ", scatter);
      simulation run{examples::ring,
                     {.threads = 2,
                      .arguments = {{"actors", std::to_string(ring.first)},
                                    {"tokens", std::to_string(ring.second)},
                                    {"scatter", scatter}}}};
      CHECK(whole_result(run, "hops") == 0);
      run.do_all(37);
      CHECK(whole_result(run, "hops") == ring.second * 37);
      CHECK(run.totals() == totals{.actors = static_cast<std::uint64_t>(ring.first),
                                   .messages = static_cast<std::uint64_t>(ring.second) * 37});
    }
  }
}

TEST_CASE("phold handles as many events as renewal theory says") {
  constexpr double chains = 5000 * 8;
  constexpr double variance_per_step = (100 * 100 - 1) / 12.0 / (50.5 * 50.5 * 50.5);
  simulation run{examples::phold,
                 {.seed = 3, .threads = 2, .arguments = {{"actors", "5000"}, {"events", "8"}}}};
  for (const std::size_t horizon : {1U, 50U, 100U, 1000U}) {
    CAPTURE(horizon);
    run.do_all(horizon - run.step());
    const std::int64_t events = whole_result(run, "events");
    // Twice the long-run variance, which falls short in the first steps.
    const double variance = 2 * chains * variance_per_step * static_cast<double>(horizon);
    CHECK(std::abs(static_cast<double>(events) - chains * mean_renewals(horizon)) <
          4 * std::sqrt(variance));
    CHECK(run.totals() == totals{.actors = 5000, .messages = static_cast<std::uint64_t>(events)});
  }
}

TEST_CASE("an auction's lots go at the prices that the bidders' values give") {
  for (const auto threading : {threading_kind::passive, threading_kind::active}) {
    std::uint64_t seed = 0;
    for (const int bidders : {0, 1, 2, 3, 5, 20, 40}) {
      INFO(bidders, " bidders, threading ", threading);
      const sale held = hold_auction({.seed = ++seed,
                                      .threading = threading,
                                      .arguments = {{"bidders", std::to_string(bidders)}}});
      REQUIRE(held.worths.size() == 3);
      std::int64_t revenue = 0;
      for (const auto& worths : held.worths) revenue += hammer_price(worths);
      CHECK(held.revenue == revenue);
      CHECK(held.sold == 3 - std::ranges::count(held.worths, std::vector<int>{}));
      if (bidders >= 20) CHECK(held.sold == 3);
    }
  }
}

TEST_CASE("under the real clock a lot goes at about the second highest value") {
  for (const auto threading : {threading_kind::passive, threading_kind::active}) {
    CAPTURE(threading);
    const sale held = hold_auction({.seed = 4,
                                    .threading = threading,
                                    .clock = clock_kind::real,
                                    .step_seconds = 0.004,
                                    .arguments = {{"lots", "1"}}});
    REQUIRE(held.worths.size() == 1);
    const int limit = runner_up_limit(held.worths[0]);
    CHECK(held.revenue <= limit + 10);
    CHECK(held.sold == (held.revenue > 0 ? 1 : 0));
    // On a busy machine the room can seem silent, and the hammer then rightly falls early.
    CHECK((held.hurried || held.revenue >= limit));
  }
}

}  // namespace throng::test
