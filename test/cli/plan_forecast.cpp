#include <doctest/doctest.h>

#include "throng/cli/plan/forecast.hpp"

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
  const needs whole = forecast(measured, 1000, 0, 0).here();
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
  const needs whole = forecast(measured, 1000, 0, 0).here();
  CHECK(whole.peak_bytes == doctest::Approx(100e9).epsilon(0.001));
  check_seconds(whole.run_seconds, 100'000);
}

TEST_CASE("a run until quiet gets more steps as its samples did") {
  survey measured = made_up_survey();
  measured.by_size = {made_up(0.0025, 50), made_up(0.01, 100)};
  for (sample& each : measured.by_size) each.asked.steps.reset();
  CHECK(forecast(measured, std::nullopt, 0, 0).steps() == 1000);
}

TEST_CASE("a cap bounds the forecast of memory") {
  const double peak = forecast(made_up_survey(), 10, 200'000'000, 0).here().peak_bytes;
  CHECK(peak >= 210e6);
  CHECK(peak <= 264e6);
}

TEST_CASE("a cluster divides what two spaces divided, and pays for its links") {
  survey measured = made_up_survey();
  CHECK_FALSE(forecast(measured, 10, 0, 0).on_cluster(2, 1, {}));
  for (const double share : {0.004, 0.016}) {
    measured.in_one_space.push_back(made_up(share));
    sample& half = measured.in_two_spaces.emplace_back(made_up(share / 2));
    half.asked.share = share;
    half.setup_seconds *= 2;
    half.bytes_sent = 1e9 * share;
  }
  const forecast whole(measured, 10, 0, 0);
  const needs each = whole.on_cluster(10, 1, {0, 1e15}).value();
  CHECK(each.peak_bytes == doctest::Approx(110e6).epsilon(0.02));
  check_seconds(each.setup_seconds, 2.05);
  check_seconds(each.run_seconds, 1.01);
  // Each of two spaces sends 1 GB in all.
  check_seconds(whole.on_cluster(2, 1, {1, 1e7}).value().run_seconds, 110);
}

}  // namespace
}  // namespace throng::cli::planning
