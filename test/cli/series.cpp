#include <algorithm>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "examples/models.hpp"
#include "job_fixtures.hpp"

namespace throng::cli::test {
namespace {

void observe_squares(model& m) {
  m.each_step([] {});
  m.observe("square", [&m] { return m.now() * m.now(); });
}

std::string series_of(const model_function& build, std::optional<std::uint64_t> count,
                      std::uint64_t period) {
  const scratch_folder folder;
  simulation run{build};
  CHECK(record(run, count, folder.path(), {.record_every = period}) == words{"series.csv"});
  return folder.read("series.csv");
}

TEST_CASE("series.csv has a row for step 0, each period and the last step") {
  const std::pair<words, std::string> cases[] = {
      {{"--steps=3"}, "0,1,1\n1,2,3\n2,3,6\n3,4,10\n"},
      {{"--steps=3", "--record-every=2"}, "0,1,1\n2,3,6\n3,4,10\n"},
      {{"--steps=4", "--record-every=2"}, "0,1,1\n2,3,6\n4,5,15\n"},
      {{"--steps=2", "--record-every=18446744073709551615"}, "0,1,1\n2,3,6\n"},
      {{"--steps=0"}, "0,1,1\n"}};
  for (const auto& [flags, rows] : cases) {
    const scratch_folder folder;
    run_for_json(words{"run", "von-neumann", "--out", folder.path()} + flags);
    CHECK(folder.read("series.csv") == "step,agents,visited\n" + rows);
  }
}

TEST_CASE("the step at which a model stops has its row, once") {
  const auto stopping_at = [](std::uint64_t last) {
    return [last](model& m) {
      observe_squares(m);
      m.stop_when([last, &m] { return m.now() == last; });
    };
  };
  CHECK(series_of(stopping_at(3), 10, 2) == "step,square\n0,0\n2,4\n3,9\n");
  CHECK(series_of(stopping_at(4), std::nullopt, 2) == "step,square\n0,0\n2,4\n4,16\n");
  CHECK(series_of(stopping_at(0), 10, 2) == "step,square\n0,0\n");
}

TEST_CASE("a stretch in which nothing happens has one row, and the last row is the result") {
  const auto idle = [](model& m) { m.observe("now", [&m] { return m.now(); }); };
  CHECK(series_of(idle, 1'000'000'000'000, 1) == "step,now\n0,0\n1000000000000,1000000000000\n");
  CHECK(series_of(idle, std::nullopt, 1) == "step,now\n0,0\n");
}

TEST_CASE("names and texts in a series stay text") {
  const auto wordy = [](model& m) {
    m.observe("=a,b", [] { return "-c"; });
    m.observe("d", [] { return -1.5; });
  };
  CHECK(series_of(wordy, 0, 1) == "step,\"'=a,b\",d\n0,'-c,-1.5\n");
}

TEST_CASE("a row is in the file before the next step begins, and outlasts a failure") {
  const scratch_folder folder;
  std::string seen;
  simulation run{[&](model& m) {
    observe_squares(m);
    m.each_step([&] {
      seen = folder.read("series.csv");
      if (m.now() == 3) throw std::runtime_error("as asked");
    });
  }};
  CHECK_THROWS_WITH(record(run, 9, folder.path()), doctest::Contains("as asked"));
  CHECK(seen == "step,square\n0,0\n1,1\n2,4\n");
  CHECK(folder.read("series.csv") == seen);
}

TEST_CASE("a signal leaves whole rows and whole tables, and no manifest") {
  for (const std::string spaces : {"--spaces=1", "--spaces=2"}) {
    const scratch_folder folder;
    process run(words{THRONG_RUNNER, "run", "life-places", "--size=300x200", "--steps=1000000"} +
                words{"--snapshot-every=1", spaces, "--out", folder.path()});
    REQUIRE(eventually([&] { return folder.names().contains("square-000002.csv"); }));
    run.send(SIGTERM);
    CHECK(run.wait().status == 128 + SIGTERM);

    const std::string rows = folder.read("series.csv");
    check_mentions(rows, {"step,population\n0,", "\n2,"});
    CHECK(rows.ends_with('\n'));
    for (const std::string& name : folder.names()) {
      // A launcher kills a space that a busy disk holds up, which leaves its working files.
      const bool may_be_left = spaces == "--spaces=2" && name.starts_with(".throng-");
      if (name == "series.csv" || may_be_left) continue;
      REQUIRE_MESSAGE(name.starts_with("square-"), name);
      CHECK(std::ranges::count(folder.read(name), '\n') == 1 + 300 * 200);
    }
  }
}

TEST_CASE("a series that cannot be written fails the run") {
  const scratch_folder folder;
  std::filesystem::create_symlink("/dev/full", folder.path("series.csv"));
  simulation run{observe_squares};
  CHECK_THROWS_WITH(record(run, 3, folder.path()), doctest::Contains("series.csv: cannot write"));
}

}  // namespace
}  // namespace throng::cli::test
