#include <csignal>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "test/cli/job_fixtures.hpp"

namespace throng::cli::test {
namespace {

/// Tiny samples, with time to spare on a slow machine.
const words tiny_samples{"--sample-share=0.0003", "--sample-seconds=200", "--steps=2",
                         "--threads=1"};

nlohmann::json sampled_plan(const words& run) {
  return run_for_json(words{"plan"} + run + tiny_samples);
}

TEST_CASE("a plan finds the size by itself, and keeps densities") {
  const auto town = sampled_plan(
      {"wolf-sheep", "--size=2000x2000", "--sheep=1000000", "--wolves=500000", "--regrowth=300"});
  CHECK(town["scaled"] == words{"size", "sheep", "wolves"});
  CHECK(town["predicted"]["size_factor"] >= 1 / 0.0003);
  CHECK(town["samples"].back()["parameters"] ==
        nlohmann::json{{"size", "34x35"}, {"sheep", "297"}, {"wolves", "148"}});
}

TEST_CASE("a count that adds mail is a size, and one that multiplies it is not") {
  CHECK(sampled_plan({"ring"})["scaled"] == words{"actors", "tokens"});
  CHECK(sampled_plan({"phold", "--events=64"})["scaled"] == words{"actors"});
}

TEST_CASE("the size can be named") {
  CHECK(sampled_plan({"ring", "--tokens=5", "--scale=actors"})["scaled"] == words{"actors"});
  check_refused({"plan", "life", "--scale=rule"}, {"--scale: the model has no parameter 'rule'"});
}

TEST_CASE("a graph file is sampled by its edges, and a run until quiet to its end") {
  const scratch_folder folder;
  std::string chain;
  for (int from = 0; from < 4000; ++from) {
    chain += std::to_string(from) + ' ' + std::to_string(from + 1) + '\n';
  }
  const auto answer =
      run_for_json({"plan", "bfs", "--graph", folder.write("chain.txt", chain), "--undirected",
                    "--source=4000", "--sample-share=0.1", "--sample-seconds=200"});
  CHECK(answer["scaled"] == words{"graph"});
  CHECK(answer["samples"].back()["actors"] == 400);
  CHECK(answer["predicted"]["steps"] > 1000);
  CHECK(answer["predicted"]["steps"] < 5000);
}

TEST_CASE("a model that refuses all but large samples is given those") {
  // Its mean degree needs more than a fortieth of its vertices.
  const auto answer = run_for_json({"plan", "pagerank", "--graph=random:1000:25000", "--steps=1",
                                    "--threads=1", "--sample-seconds=200"});
  CHECK(answer["samples"][0]["actors"] > 25);
}

TEST_CASE("sampling writes nothing where the run will, and its plan can be run") {
  const scratch_folder folder;
  const std::string catalog = THRONG_SOURCE_DIR "/config/r3-2016.csv";
  const auto answer = sampled_plan(
      {"life", "--size=300x300", "--out", folder.path("out"), "--checkpoint", folder.path("saved"),
       "--max-machines=2", "--catalog", catalog, "--write-config", folder.path("run.toml")});
  CHECK(folder.names() == std::set<std::string>{"run.toml"});
  CHECK(answer["choice"] == answer["frontier"][0]);
  CHECK(answer["samples"].back()["spaces"] == 2);
  check_mentions(answer["notes"].dump(), {"Size is extrapolated", "without --checkpoint"});

  CHECK(run_for_json({"run", "life", "--config", folder.path("run.toml")})["actors"] == 90'000);
  CHECK(folder.names() == std::set<std::string>{"out", "run.toml", "saved"});
}

TEST_CASE("a user's program has a plan, or says how its model failed") {
  const auto plan_naps = [](const words& flags) {
    return process(words{THRONG_NAPPER, "plan", "--nappers=10000", "--nap=0"} + tiny_samples +
                   flags)
        .wait();
  };
  check_mentions(plan_naps({}).out, {"napper: predicted for 2 steps", "--nappers 3\n"});
  check_failed(plan_naps({"--fail"}), 1, {"failed in a sample with --nappers 3:", "as asked"});
  check_failed(plan_naps({"--quit"}), 1, {"exited with status 0, without a report"});
}

TEST_CASE("a bad argument is reported as it is by run") {
  const scratch_folder folder;
  check_refused({"plan", "life", "--config", folder.write("a.toml", "density = 7\n")},
                {"a.toml:1: density: expected"});
  check_refused({"plan", "life", "--densty=1"}, {"did you mean '--density'?"});
  check_refused({"plan", "pagerank", "--graph", folder.path("absent")}, {"absent: cannot read"});
  check_refused({"plan", "pagerank"}, {"throng: this model needs --graph"});
}

TEST_CASE("a sample that passes a limit is stopped") {
  check_failed(process({THRONG_NAPPER, "plan", "--nap=50", "--sample-seconds=0.2"}).wait(), 2,
               {"does not end within the limits of 0.2 s"});
  check_failed(
      process({THRONG_NAPPER, "plan", "--nap=50", "--sample-memory=1M", "--sample-seconds=1000"})
          .wait(),
      2, {"and 1 MiB; raise"});
}

TEST_CASE("an interrupted plan leaves no process or file behind") {
  for (const int signal : {SIGINT, SIGKILL}) {
    const scratch_folder marks;
    const scratch_folder temporary;
    process planner({"env", "TMPDIR=" + temporary.path(), THRONG_NAPPER, "plan", "--nap=50",
                     "--sample-seconds=1000", "--marks", marks.path()});
    REQUIRE(eventually([&] { return !marks.names().empty(); }));
    CHECK(temporary.names().size() == 1);
    planner.send(signal);
    CHECK(planner.wait().status == (signal == SIGINT ? 130 : -SIGKILL));
    CHECK(eventually(
        [&] { return processes_that_name(marks).empty() && temporary.names().empty(); }));
  }
}

}  // namespace
}  // namespace throng::cli::test
