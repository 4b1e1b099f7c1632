#include "throng/cli/plan/forecast.hpp"

#include <doctest/doctest.h>

// Samples of a made-up run, whose whole takes 1,000 MB beside the process's 10, 2 s to set up and
// 1 s for each step on one thread.
namespace throng::cli::planning {
namespace {

sample made_up(double share, std::uint64_t steps = 10) {
  return {.asked = {.share = share, .steps = steps},
          .steps = static_cast<double>(steps),
          .actors = 1e8 * share,
          .blocks = 1e4 * share,
          .peak_bytes = 10e6 + 1e9 * share,
          .setup_seconds = 2 * share,
          .run_seconds = share * static_cast<double>(steps)};
}

survey made_up_survey() {
  return {made_up(1e-9), {made_up(0.001), made_up(0.004), made_up(0.016)}};
}

/// Forecasts of time lean to the slow side.
void check_seconds(double predicted, double right) {
  CHECK(predicted >= right);
  CHECK(predicted <= 1.16 * right);
}

TEST_CASE("a forecast follows size and steps") {
  survey measured = made_up_survey();
  measured.by_steps = {made_up(0.001), made_up(0.001, 40)};
  const needs whole = forecast(measured, {.steps = 1000}).here();
  CHECK(whole.peak_bytes == doctest::Approx(1010e6));
  check_seconds(whole.setup_seconds, 2);
  check_seconds(whole.run_seconds, 1000);
}

TEST_CASE("a forecast follows a model that grows as it runs") {
  survey measured = made_up_survey();
  for (const std::uint64_t steps : {10U, 40U, 160U}) {
    sample& longer = measured.by_steps.emplace_back(made_up(0.016, steps));
    longer.run_seconds *= longer.steps / 10;
    longer.peak_bytes = 10e6 + 16e6 * longer.steps / 10;
  }
  const needs whole = forecast(measured, {.steps = 1000}).here();
  CHECK(whole.peak_bytes == doctest::Approx(100e9).epsilon(0.001));
  check_seconds(whole.run_seconds, 100'000);
}

TEST_CASE("memory that has levelled off stays level, whatever its last wobble") {
  survey measured = made_up_survey();
  for (const auto& [steps, added] : {std::pair{10U, 0.0}, {160U, 16e6}, {640U, 16.5e6}}) {
    measured.by_steps.emplace_back(made_up(0.016, steps)).peak_bytes += added;
  }
  const forecast whole(measured, {.steps = 1'000'000});
  CHECK(whole.here().peak_bytes == doctest::Approx(2010e6).epsilon(0.15));
  CHECK(whole.guesses_growth());
}

TEST_CASE("a thread's scratch grows with a block, not with the run, and counts for each thread") {
  // 1,000 bytes for each actor of a block. The run's blocks are full, and the samples have 16.
  const auto on_threads = [](double share, unsigned threads) {
    sample taken = made_up(share);
    taken.blocks = 16;
    taken.threads = taken.cores = threads;
    taken.peak_bytes += (threads - 1) * 1000 * taken.actors / taken.blocks;
    return taken;
  };
  survey measured{made_up(1e-9), {on_threads(0.0005, 4), on_threads(0.002, 4)}};
  measured.by_threads = {{on_threads(0.0005, 1), on_threads(0.002, 1)}, measured.by_size};
  const forecast whole(measured, {.steps = 10});
  CHECK(whole.here().peak_bytes == doctest::Approx(1010e6 + 3 * 16.384e6));
  CHECK(whole.on_cluster(1, 32, {})->peak_bytes == doctest::Approx(1010e6 + 31 * 16.384e6));
}

TEST_CASE("a run until quiet gets more steps as its samples did") {
  survey measured = made_up_survey();
  measured.by_size = {made_up(0.0025, 50), made_up(0.01, 100)};
  for (sample& each : measured.by_size) each.asked.steps.reset();
  CHECK(forecast(measured, {}).steps() == 1000);
}

TEST_CASE("a cap bounds the forecast of memory") {
  const double peak =
      forecast(made_up_survey(), {.steps = 10, .memory_cap = 200'000'000}).here().peak_bytes;
  CHECK(peak >= 210e6);
  CHECK(peak <= 264e6);
}

TEST_CASE("a cluster divides what two spaces divided, and pays for its links") {
  survey measured = made_up_survey();
  CHECK_FALSE(forecast(measured, {.steps = 10}).on_cluster(2, 1, {}));
  for (const double share : {0.004, 0.016}) {
    measured.by_spaces.on_one.push_back(made_up(share));
    sample& half = measured.by_spaces.on_several.emplace_back(made_up(share / 2));
    half.asked.share = share;
    half.setup_seconds *= 2;
    half.bytes_sent = 1e9 * share;
  }
  const forecast whole(measured, {.steps = 10});
  const needs each = whole.on_cluster(10, 1, {0, 1e15}).value();
  CHECK(each.peak_bytes == doctest::Approx(110e6).epsilon(0.02));
  check_seconds(each.setup_seconds, 2.05);
  check_seconds(each.run_seconds, 1.01);
  // Each of two spaces sends 1 GB in all.
  check_seconds(whole.on_cluster(2, 1, {1, 1e7}).value().run_seconds, 110);
}

}  // namespace
}  // namespace throng::cli::planning
