#include <algorithm>

#include <doctest/doctest.h>

#include "test/support/seeded_property.hpp"
#include "throng/cli/plan/curves.hpp"
#include "throng/cli/plan/frontier.hpp"

namespace throng::cli::planning {
namespace {

using doctest::Approx;

const machine r3_xlarge{"r3.xlarge", 4, 30.5 * bytes_per_gb, 0.399};

TEST_CASE("a Giraph worker needs what table 7.3 of the thesis says") {
  CHECK(giraph_worker_bytes(10'000) / bytes_per_gb == Approx(1.04));
  CHECK(giraph_worker_bytes(50'000) / bytes_per_gb == Approx(1.2));
  CHECK(giraph_worker_bytes(100'000) / bytes_per_gb == Approx(1.4));
}

TEST_CASE("workers are limited by cores or by memory") {
  const worker_room light = room_for_workers(r3_xlarge, 10, 1.4 * bytes_per_gb, 0);
  CHECK(light.cluster_bytes == 305 * bytes_per_gb);
  CHECK(light.most_workers == 80);
  CHECK(light.workers_beside_taken == 210);
  CHECK(light.most_bytes_each == 3.8125 * bytes_per_gb);

  const worker_room heavy = room_for_workers(r3_xlarge, 10, 10 * bytes_per_gb, 10.5 * bytes_per_gb);
  CHECK(heavy.most_workers == 30);
  CHECK(heavy.workers_beside_taken == 20);
  CHECK(heavy.most_bytes_each == Approx(305 * bytes_per_gb / 30));
}

TEST_CASE("a worker does not span machines") {
  const worker_room none = room_for_workers(r3_xlarge, 10, 31 * bytes_per_gb, 0);
  CHECK(none.most_workers == 0);
  CHECK(none.most_bytes_each == 31 * bytes_per_gb);
  CHECK(room_for_workers(r3_xlarge, 10, 1, 40 * bytes_per_gb).workers_beside_taken == 0);
}

TEST_CASE("a second or an hour that has begun is paid for") {
  CHECK(cost_of({r3_xlarge, 15, 274}, billing_unit::second) == 0.455525);
  CHECK(cost_of({r3_xlarge, 15, 273.1}, billing_unit::second) == 0.455525);
  CHECK(cost_of({r3_xlarge, 10, 3600}, billing_unit::hour) == 3.99);
  CHECK(cost_of({r3_xlarge, 10, 3601}, billing_unit::hour) == 7.98);
}

TEST_CASE("the frontier and each choice match a search of all pairs") {
  throng::test::check_seeded([] {
    std::vector<offer> offers(*rc::gen::inRange<std::size_t>(0, 25));
    for (unsigned number = 0; offer & each : offers) {
      each.count = ++number;
      each.cost = *rc::gen::resize(100, rc::gen::inRange(0, 8));
      each.seconds = *rc::gen::resize(100, rc::gen::inRange(1, 9));
    }
    const auto [frontier, dominated] = rank_offers(offers);
    RC_ASSERT(frontier.size() + dominated.size() == offers.size());
    RC_ASSERT(std::ranges::is_sorted(frontier, {}, &offer::cost));
    for (const offer& one : offers) {
      const bool is_beaten = std::ranges::any_of(offers, [&](const offer& other) {
        return other.cost <= one.cost && other.seconds <= one.seconds &&
               (other.cost < one.cost || other.seconds < one.seconds);
      });
      RC_ASSERT(std::ranges::count(is_beaten ? dominated : frontier, one.count, &offer::count) ==
                1);
    }

    const double limit = *rc::gen::resize(100, rc::gen::inRange(0, 9));
    for (const auto kind : {goal::cheapest, goal::fastest, goal::budget, goal::deadline}) {
      const auto merit = [&](const offer& each) {
        return kind == goal::fastest || kind == goal::budget ? std::pair{each.seconds, each.cost}
                                                             : std::pair{each.cost, each.seconds};
      };
      std::vector<offer> allowed = offers;
      std::erase_if(allowed, [&](const offer& each) {
        return (kind == goal::budget && each.cost > limit) ||
               (kind == goal::deadline && each.seconds > limit);
      });
      const auto choice = choose(frontier, {kind, limit});
      RC_ASSERT(choice.has_value() == !allowed.empty());
      if (choice)
        RC_ASSERT(merit(frontier[*choice]) == merit(std::ranges::min(allowed, {}, merit)));
    }
  });
}

TEST_CASE("a cost is extended without its fixed part, or by a power that holds throughout") {
  using points = std::vector<data_point>;
  CHECK(extend_cost(points{{1, 12}, {4, 18}, {16, 42}}, 160) == Approx(330));
  CHECK(extend_cost(points{{1, 11}, {4, 26}, {16, 266}}, 160, 10) == Approx(25'610));
  // The cost of a unit doubles once, as on leaving a cache.
  CHECK(extend_cost(points{{1, 1}, {4, 4}, {16, 32}}, 160) == Approx(368));
  CHECK(extend_cost(points{{1, 5}, {4, 5.1}, {16, 5}}, 160) == 5);
  CHECK(extend_power(points{{4, 2}, {16, 4}}, 1600) == Approx(40));
}

TEST_CASE("Amdahl's law runs both ways") {
  CHECK(parallel_share(10, 6, 2) == Approx(0.8));
  CHECK(time_share(0.8, 8) == Approx(0.3));
  CHECK(parallel_share(10, 11, 2) == 0);
}

}  // namespace
}  // namespace throng::cli::planning
