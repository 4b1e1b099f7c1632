#include "test/worlds/trials.hpp"

#include <exception>
#include <utility>

#include "test/spaces/in_spaces.hpp"
#include "test/support/tightest_cap.hpp"
#include "throng/support/errors.hpp"

namespace throng::test {
namespace {

struct ending {
  std::string digest;
  totals counts;
  std::string error_kind;
  std::string error;
};

ending ending_of(const model_function& build, std::uint64_t steps, settings options) {
  try {
    simulation run{build, std::move(options)};
    run.do_all(steps);
    return {run.digest().value_or(""), run.totals(), "", ""};
  } catch (const input_error& error) {
    return {"", {}, "input", error.what()};
  } catch (const run_error& error) {
    return {"", {}, "run", error.what()};
  } catch (const std::exception& error) {
    return {"", {}, "other", error.what()};
  }
}

std::vector<ending> endings_of(const model_function& build, std::uint64_t steps,
                               const settings& options, unsigned spaces) {
  if (spaces == 1) return {ending_of(build, steps, options)};
  return in_spaces(spaces, options,
                   [&](settings mine) { return ending_of(build, steps, std::move(mine)); });
}

}  // namespace

std::string run_once(const model_function& build, std::uint64_t steps, std::uint64_t seed) {
  CAPTURE(seed);
  const ending end = ending_of(build, steps, {.seed = seed, .threads = 1});
  CHECK(end.error == "");
  return end.digest;
}

totals run_on_layouts(const model_function& build, std::uint64_t steps, settings options) {
  options.threads = 1;
  const ending first = ending_of(build, steps, options);
  REQUIRE(first.error == "");
  struct layout {
    unsigned threads;
    unsigned spaces;
    bool verify;
    std::uint64_t max_live = 0;
  };
  const auto run = [&](const settings& capped) { simulation{build, capped}.do_all(steps); };
  const std::uint64_t cap =
      options.threading == threading_kind::active ? 0 : tightest_cap(options, run);
  for (const layout each : {layout{3, 1, false},
                            {1, 1, true},
                            {2, 2, false},
                            {1, 3, true},
                            {3, 1, false, cap},
                            {1, 2, false, cap}}) {
    INFO(each.threads, " threads, ", each.spaces, " spaces, verify: ", each.verify,
         ", cap: ", each.max_live);
    options.max_live = each.max_live;
    options.threads = each.threads;
    options.verify = each.verify;
    for (const ending& end : endings_of(build, steps, options, each.spaces)) {
      CHECK(end.error == "");
      CHECK(end.digest == first.digest);
      CHECK(end.counts == first.counts);
    }
  }
  return first.counts;
}

void run_both_ways(const std::function<void(model&, activation)>& build, std::uint64_t steps) {
  for (const activation order : {activation::parallel, activation::sequential}) {
    INFO("sequential: ", order == activation::sequential);
    run_on_layouts([&](model& m) { build(m, order); }, steps);
  }
}

doctest::String failure_of(const model_function& build, std::uint64_t steps, settings options) {
  options.threads = 1;
  const ending alone = ending_of(build, steps, options);
  for (const ending& end : endings_of(build, steps, options, 2)) CHECK(end.error == alone.error);
  return (alone.error_kind + ": " + alone.error).c_str();
}

}  // namespace throng::test
