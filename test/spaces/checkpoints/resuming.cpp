#include <cstdint>
#include <filesystem>
#include <set>
#include <stdexcept>
#include <string>

#include <doctest/doctest.h>

#include "test/spaces/checkpoints/fair.hpp"
#include "test/spaces/checkpoints/legs.hpp"
#include "test/support/scratch_folder.hpp"

namespace throng::test {
namespace {

TEST_CASE("a run that is resumed on another layout after every step is the unbroken run") {
  for (const auto threading : {threading_kind::passive, threading_kind::active}) {
    const settings first{.seed = 5, .threading = threading, .scheduler = "shuffled"};
    const scratch_folder folder;
    simulation unbroken{fair, first};
    run_leg(fair, first, {0, folder.path()});
    for (unsigned step = 1; step != 25; ++step) {
      CAPTURE(step);
      unbroken.do_all(1);
      const standing found = run_leg(fair, {.threads = 1 + step % 2, .resume = folder.path()},
                                     {step, folder.path(), 1 + step % 3});
      REQUIRE(found.results == unbroken.results());
      REQUIRE(found.counts == unbroken.totals());
      REQUIRE(found.digest == unbroken.digest());
    }
    CHECK(unbroken.totals().failures > 0);
    CHECK(unbroken.totals().waiting > 0);
    CHECK(folder.names() ==
          std::set<std::string>{"000024-step-23.checkpoint", "000025-step-24.checkpoint"});
  }
}

TEST_CASE("a checkpoint is written and resumed under any cap") {
  const standing unbroken = run_leg(fair, {}, {18});
  const scratch_folder folder;
  run_leg(fair, {.max_live = 16}, {5, folder.path(), 2});
  run_leg(fair, {.resume = folder.path()}, {9, folder.path()});
  run_leg(fair, {.threads = 2, .max_live = 16, .resume = folder.path()}, {14, folder.path()});
  CHECK(run_leg(fair, {.max_live = 20, .resume = folder.path()}, {18, "", 3}) == unbroken);
}

TEST_CASE("writing a checkpoint leaves no mark on the run") {
  const scratch_folder folder;
  simulation run{fair};
  run.do_all(12, [&] {
    run.write_checkpoint(folder.path());
    return false;
  });
  CHECK(run.digest() == run_leg(fair, {}, {12}).digest);
}

// Each was written by the release that brought its format, after step 9 with seed 5 and price 7.
TEST_CASE("a stored checkpoint of every format goes on as the unbroken run does") {
  const standing unbroken = run_leg(fair, {.seed = 5, .arguments = {{"price", "7"}}}, {20});
  const std::string stored = THRONG_SOURCE_DIR "/test/spaces/checkpoints/stored";
  for (const std::filesystem::path& folder : std::filesystem::directory_iterator(stored)) {
    CAPTURE(folder);
    CHECK(run_leg(fair, {.resume = folder}, {.to = 20, .spaces = 2}) == unbroken);
  }
}

struct lodger : behavior {
  std::uint32_t found_in = 0;
  std::uint64_t wakes = 0;
  THRONG_STATE(lodger, found_in, wakes)

  void initialize(context& self) {
    wakes = 1;
    self.set_timeout(steps{1'000'000});
  }
  void timeout(context& self) {
    found_in = self.space();
    ++wakes;
  }
};

TEST_CASE("an actor is in the space that was named for it, once there are that many") {
  const auto lodging = [](model& m) {
    m.spawn_on<lodger>(2);
    m.result("space", [&m] { return m.actors<lodger>().sum(&lodger::found_in); });
  };
  const scratch_folder folder;
  run_leg(lodging, {}, {10, folder.path()});
  const standing found = run_leg(lodging, {.resume = folder.path()}, {1'000'000, "", 4});
  CHECK(found.results == std::vector<named_result>{{"space", 2}});
}

TEST_CASE("a model function that reads its actors in set-up reads the same on resuming") {
  const auto counting = [](model& m) {
    m.spawn_many<lodger>(3000);
    m.settle();
    const auto woken = [all = m.actors<lodger>()] { return all.sum(&lodger::wakes); };
    m.result("at first", [at_first = woken()] { return at_first; });
    m.result("now", woken);
  };
  const scratch_folder folder;
  run_leg(counting, {}, {1'000'000, folder.path(), 2});
  simulation run{counting, {.resume = folder.path()}};
  run.run_until_quiet();
  CHECK(run.step() == 1'000'000);
  CHECK(run.results() == std::vector<named_result>{{"at first", 3000}, {"now", 6000}});
}

struct fuse : behavior {
  THRONG_STATE(fuse)
  static constexpr steps period{3};

  void timeout(context& /*self*/) const { throw std::runtime_error("blown"); }
};

struct heedless : behavior {
  THRONG_STATE(heedless)

  void initialize(context& self) const { self.watch(self.spawn<fuse>()); }
};

TEST_CASE("a failure that no watcher takes ends the run, though a checkpoint comes between") {
  const auto careless = [](model& m) { m.spawn<heedless>(); };
  const scratch_folder folder;
  REQUIRE(run_leg(careless, {}, {3, folder.path()}).counts.failures == 1);
  CHECK(complaint<run_error>([&] { run_leg(careless, {.resume = folder.path()}, {4, "", 2}); }) ==
        doctest::Contains("blown"));
}

struct junction : behavior {
  std::set<std::uint32_t> edges{1, 2, 3};
  THRONG_STATE(junction, edges)
  static constexpr steps period{1};

  void timeout(context& self) {
    if (self.now() == 1) edges.erase(2);
  }
};

TEST_CASE("an edge that was removed is still gone") {
  const auto roads = [](model& m) {
    m.spawn<junction>();
    m.result("edges", [all = m.actors<junction>()] {
      return all.sum([](const junction& one) { return one.edges.size(); });
    });
  };
  const scratch_folder folder;
  run_leg(roads, {}, {1, folder.path()});
  CHECK(whole_result(simulation{roads, {.resume = folder.path()}}, "edges") == 2);
}

TEST_CASE("a changed parameter branches the run, and its checkpoints are another run's") {
  const scratch_folder folder;
  simulation trunk{fair, {.arguments = {{"price", "7"}}}};
  trunk.do_all(5);
  trunk.write_checkpoint(folder.path(), {.notes = {{"colour", "red"}}});

  checkpoint_info heard;
  settings options{.resume = folder.path(), .on_resume = [&](auto& info) { heard = info; }};
  options.arguments = {{"price", "7"}};
  const simulation same{fair, options};
  CHECK_FALSE(heard.is_branch);

  options.arguments = {{"price", "0"}};
  simulation branch{fair, options};
  CHECK(heard.is_branch);
  CHECK(heard.step == 5);
  CHECK(heard.notes == checkpoint_notes{{"colour", "red"}});
  branch.do_all(5);
  CHECK(whole_result(branch, "takings") == whole_result(trunk, "takings"));
  CHECK_THROWS_WITH_AS(branch.write_checkpoint(folder.path()),
                       doctest::Contains("another run's checkpoints"), input_error);
  branch.write_checkpoint(folder.path(), {.overwrite = true});
  CHECK(folder.names() == std::set<std::string>{"000002-step-10.checkpoint"});
}

TEST_CASE("a number is compared by its value on resuming, and a text as it is typed") {
  const auto build = [](model& m) {
    m.parameter("rate", 0.5, "");
    m.parameter("label", "", "");
  };
  const scratch_folder folder;
  run_leg(build, {.arguments = {{"rate", "1.0"}, {"label", "1.0"}}}, {1, folder.path()});
  const auto branches_on = [&](const argument& given) {
    checkpoint_info heard;
    const simulation resumed{
        build, {.arguments = {given}, .resume = folder.path(), .on_resume = [&](auto& info) {
                  heard = info;
                }}};
    return heard.is_branch;
  };
  for (const char* same : {"1", "1.0", "10e-1"}) CHECK_FALSE(branches_on({"rate", same}));
  CHECK(branches_on({"rate", "1.5"}));
  CHECK(branches_on({"label", "1"}));
}

TEST_CASE("set-up is not logged again") {
  const scratch_folder folder;
  std::string log;
  settings options{.log = {activity::spawn, activity::send},
                   .log_sink = [&](std::string_view lines) { log += lines; }};
  run_leg(fair, options, {6});
  const std::string unbroken = std::exchange(log, {});
  run_leg(fair, options, {3, folder.path()});
  options.resume = folder.path();
  run_leg(fair, options, {6});
  CHECK(log == unbroken);
}

}  // namespace
}  // namespace throng::test
