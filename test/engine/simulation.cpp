#include <atomic>
#include <cstdint>
#include <future>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "examples/models.hpp"
#include "test/engine/runs.hpp"

namespace throng::test {
namespace {

simulation small_phold(std::uint64_t seed) {
  return simulation{
      examples::phold,
      {.seed = seed, .threads = 2, .arguments = {{"actors", "2500"}, {"events", "2"}}}};
}

simulation small_life(std::uint64_t seed) {
  return simulation{examples::life,
                    {.seed = seed, .threads = 2, .arguments = {{"size", "130x20"}}}};
}

simulation small_auction(std::uint64_t seed) {
  return simulation{examples::auction, {.seed = seed, .threads = 2}};
}

constexpr simulation (*small_models[])(std::uint64_t) = {small_phold, small_life, small_auction};

struct fuse : behavior {
  std::uint64_t blows_at = 0;
  THRONG_STATE(fuse, blows_at)
  static constexpr steps period{1};

  void initialize(context& self) const { timeout(self); }
  void timeout(context& self) const {
    if (self.now() == blows_at) throw std::runtime_error("out of wick");
  }
};

/// Fuses in many blocks blow in one step, and those before them in the next.
model_function fuses(std::uint64_t step, address& first_to_blow) {
  return [step, &first_to_blow](model& m) {
    const auto cut = [step](std::uint64_t index, const population&) {
      return make<fuse>(index >= 21 && index % 3 == 0 ? step : step + 1);
    };
    first_to_blow = m.spawn_many<fuse>(64, cut, per_block{4})[21];
  };
}

}  // namespace

TEST_CASE("simulations that run at once do not disturb each other") {
  const auto digest_of = [](std::uint64_t index) {
    simulation run = small_models[index % 3](index / 3);
    run.do_all(120);
    return run.digest().value();
  };
  std::vector<std::future<std::string>> together;
  together.reserve(9);
  for (std::uint64_t i = 0; i < 9; ++i) {
    together.push_back(std::async(std::launch::async, digest_of, i));
  }
  for (const auto& each : together) each.wait();
  for (std::uint64_t i = 0; i < 9; ++i) CHECK(together[i].get() == digest_of(i));
}

TEST_CASE("a run in pieces, read and moved between them, equals a run at once") {
  for (const auto start : small_models) {
    simulation whole = start(7);
    whole.do_all(120);
    simulation pieces = start(7);
    std::uint64_t done = 0;
    for (const std::uint64_t count : {0U, 1U, 1U, 0U, 5U, 50U, 63U}) {
      simulation moved = std::move(pieces);
      std::async(std::launch::async, [&] { moved.do_all(count); }).get();
      done += count;
      CHECK(moved.step() == done);
      CHECK(moved.digest().value().size() == 32);
      pieces = std::move(moved);
    }
    CHECK(pieces.digest() == whole.digest());
    CHECK(pieces.totals() == whole.totals());
    CHECK(pieces.results() == whole.results());
  }
}

TEST_CASE("a stop between runs ends the next run only") {
  simulation run = small_life(1);
  run.stop();
  run.do_all(100);
  const std::uint64_t stopped_at = run.step();
  CHECK(stopped_at <= 1);
  run.do_all(5);
  CHECK(run.step() == stopped_at + 5);
}

TEST_CASE("results come in the order declared, each with its type") {
  const simulation run{[](model& m) {
    m.result("whole", [] { return std::uint8_t{7}; });
    m.result("fraction", [] { return 0.5F; });
    m.result("text", [] { return "seven"; });
    m.result("hash", [] { return ~std::uint64_t{0}; });
  }};
  const std::vector<named_result> expected{{"whole", std::int64_t{7}},
                                           {"fraction", 0.5},
                                           {"text", "seven"},
                                           {"hash", ~std::uint64_t{0}}};
  CHECK(run.results() == expected);
}

TEST_CASE("a failure names seed, step, actor, behavior and cause, alike on any threads") {
  for (const std::uint64_t step : {0U, 3U}) {
    for (const unsigned threads : {1U, 2U, 7U}) {
      CAPTURE(threads);
      address culprit;
      const std::string text = text_thrown<run_error>(
          [&] { simulation{fuses(step, culprit), {.seed = 42, .threads = threads}}.do_all(10); });
      CHECK(text == "seed 42, step " + std::to_string(step) + ", actor " + to_string(culprit) +
                        " (fuse): out of wick");
    }
  }
}

TEST_CASE("a failed run fails again when it is used further") {
  for (const auto threading : {threading_kind::passive, threading_kind::active}) {
    address culprit;
    simulation run{fuses(3, culprit), {.threading = threading}};
    const std::string text = text_thrown<run_error>([&] { run.do_all(10); });
    CHECK(text == "seed 0, step 3, actor " + to_string(culprit) + " (fuse): out of wick");
    CHECK(run.step() == 2);
    CHECK_THROWS_WITH_AS(run.do_all(1), text.c_str(), run_error);
    CHECK_THROWS_WITH_AS(run.run_until_quiet(), text.c_str(), run_error);
    CHECK_THROWS_WITH_AS(run.digest(), text.c_str(), run_error);
    CHECK_THROWS_WITH_AS(run.results(), text.c_str(), run_error);
  }
}

TEST_CASE("settings out of range are refused by name") {
  const auto empty = [](model&) {};
  CHECK_THROWS_WITH_AS(simulation(empty, {.threads = settings::max_threads + 1}),
                       doctest::Contains("threads"), input_error);
  for (const double seconds : {0.0, -1.0, 86'401.0, std::numeric_limits<double>::quiet_NaN()}) {
    CHECK_THROWS_WITH_AS(simulation(empty, {.step_seconds = seconds}),
                         doctest::Contains("step-seconds"), input_error);
  }
  CHECK(simulation(empty, {.threads = 0}).options().threads >= 1);
}

TEST_CASE("a model too large for memory is refused before any actor is made") {
  std::atomic<bool> made = false;
  const auto maker = [&](const auto&... /*where*/) {
    made = true;
    return fuse{};
  };
  const model_function too_large[] = {
      [&](model& m) { m.spawn_many<fuse>(std::uint64_t{1} << 50, maker); },
      [&](model& m) { m.spawn_many<fuse>(~std::uint64_t{0}, maker); },
      [&](model& m) { m.spawn_grid<fuse>(torus{10'000'000, 10'000'000}, moore, maker); },
      [](model& m) { m.require_memory(1'000'000'000, 1e9, "whales"); }};
  for (const model_function& build : too_large) {
    CHECK_THROWS_WITH_AS(simulation{build}, doctest::Contains("not enough memory"), resource_error);
  }
  CHECK_FALSE(made.load());
}

TEST_CASE("bundled models too large for memory are refused") {
  const std::pair<model_function, argument> too_large[] = {
      {examples::life, {"size", "10000000x10000000"}},
      {examples::life_classic, {"size", "10000000x10000000"}},
      {examples::ring, {"actors", "1000000000000000"}},
      {examples::ring, {"tokens", "1000000000000000"}},
      {examples::phold, {"events", "1000000000000000"}}};
  for (const auto& each : too_large) {
    CHECK_THROWS_WITH_AS(simulation(each.first, {.arguments = {each.second}}),
                         doctest::Contains("not enough memory"), resource_error);
  }
}

}  // namespace throng::test
