#include <csignal>

#include "test/cli/job_fixtures.hpp"
#include "test/viewer/client.hpp"

namespace throng::test {
namespace {

using cli::test::operator+;
using cli::test::words;

/// The runner, waiting at step 0.
struct shown_run {
  explicit shown_run(const words& flags)
      : runner(words{THRONG_RUNNER, "run"} + flags + words{"--view", "--paused", "--json"}),
        web(await_address()) {}

  std::string await_address() const {
    REQUIRE(cli::test::eventually([this] { return runner.errors_so_far().ends_with("/\n"); }));
    const std::string line = runner.errors_so_far();
    const std::size_t start = line.find("http");
    return line.substr(start, line.size() - 1 - start);
  }

  /// Looks as hard as it can on the way.
  json report_at_end() {
    web.control("continue");
    for (int nth = 0; web.get("status")["state"] != "finished"; ++nth) {
      web.frame_of("width=50");
      web.get("actor?x=1&y=1");
      if (nth % 3 != 0) continue;
      web.control("step", {{"steps", 2}});
      web.control("continue");
    }
    web.control("quit");
    const process_result result = runner.wait();
    REQUIRE_MESSAGE(result.status == 0, result.err);
    return json::parse(result.out);
  }

  process runner;
  client web;
};

TEST_CASE("a watched run has the digest and the records of an unwatched one") {
  const std::vector<words> models{
      {"life", "--size=300x260", "--steps=150"},
      {"wolf-sheep", "--activation=parallel", "--size=150x150", "--steps=30"},
      {"layout", "--graph=grid:50x50"},
      {"auction"},
      {"phold", "--actors=3000", "--events=1", "--steps=200"}};
  for (std::size_t nth = 0; nth != models.size(); ++nth) {
    CAPTURE(models[nth][0]);
    const scratch_folder plain, shown;
    const json expected =
        cli::test::run_for_json(words{"run"} + models[nth] + words{"--out", plain.path()});
    const words layout = nth % 2 == 0 ? words{"--spaces=3"} : words{"--max-live=16384"};
    const json report =
        shown_run(models[nth] + layout + words{"--out", shown.path()}).report_at_end();
    for (const char* key : {"digest", "steps", "messages", "results"})
      CHECK(report[key] == expected[key]);
    CHECK(shown.names() == plain.names());
    if (plain.names().contains("series.csv"))
      CHECK(shown.read("series.csv") == plain.read("series.csv"));
  }
}

TEST_CASE("a restart is the run that its parameters give, and one that fails changes nothing") {
  const json expected = cli::test::run_for_json(
      {"run", "schelling", "--size=30x20", "--agents=400", "--seed=4", "--steps=7"});
  for (const char* spaces : {"--spaces=1", "--spaces=3"}) {
    const scratch_folder out;
    shown_run run({"schelling", spaces, "--radius=1", "--out", out.path()});
    run.web.control("step");
    const auto restart = [&](const json& parameters) {
      return run.web.control("restart", {{"parameters", parameters}});
    };
    CHECK(restart({{"agents", "many"}})["status"] == 400);
    CHECK(restart({{"out", "elsewhere"}})["status"] == 400);
    CHECK(run.web.get("status")["step"] == 1);

    const json now = run.web.control(
        "restart", {{"parameters", {{"size", "30x20"}, {"agents", 400}, {"radius", nullptr}}},
                    {"seed", 4},
                    {"steps", 7}});
    CHECK(now["state"] == "paused");
    CHECK(now["step"] == 0);
    CHECK(now["layers"][0]["width"] == 30);
    run.web.control("step", {{"steps", 3}});
    CHECK(doctest::String{restart({{"agents", 601}})["error"].get<std::string>().c_str()} ==
          doctest::Contains("too many"));
    CHECK(run.web.get("status")["step"] == 3);
    CHECK(run.web.get("status")["run"] == 2);
    CHECK(run.report_at_end()["digest"] == expected["digest"]);
    CHECK(json::parse(out.read("manifest.json"))["digest"] == expected["digest"]);
  }
}

TEST_CASE("a restart that the run's flags forbid leaves it finished, and the next owes no steps") {
  const scratch_folder out;
  shown_run run({"sugarscape", "--spaces=2", "--steps=5", "--snapshot-at=4", "--overwrite", "--out",
                 out.path()});
  run.web.control("step", {{"steps", 5}});
  run.web.control("step", {{"steps", 2}});
  CHECK(run.web.control("restart", {{"size", "8x8"}})["status"] == 400);
  CHECK(run.web.control("restart", {{"steps", 3}})["status"] == 400);
  CHECK(run.web.get("status")["state"] == "finished");
  CHECK(run.web.control("restart")["notice"].is_null());
  CHECK(run.web.control("pause")["step"] == 0);
  CHECK(run.report_at_end()["steps"] == 5);
}

TEST_CASE("under the real clock, a run outlives a space that is lost while it is paused") {
  const scratch_folder mark;
  shown_run run(
      {"sensors", "--spaces=3", "--readings=30", "--move-every=1000", "--spill-dir", mark.path()});
  run.web.control("step", {{"steps", 10}});
  ::kill(std::ranges::max(cli::test::processes_that_name(mark)), SIGKILL);
  CHECK(run.web.get("names").is_object());
  CHECK(run.report_at_end()["per_space"].size() == 2);
}

TEST_CASE("a finished run waits, keeps its files from a restart, and ends well on a signal") {
  for (const char* spaces : {"--spaces=1", "--spaces=2"}) {
    const scratch_folder out;
    shown_run run({"life", spaces, "--size=8x8", "--steps=3", "--out", out.path()});
    CHECK(run.web.control("quit")["status"] == 409);
    CHECK(run.web.control("step", {{"steps", 9}})["state"] == "finished");
    CHECK(run.web.get("series")["steps"] == json{0, 3});
    CHECK(run.web.control("restart")["status"] == 409);
    run.runner.send(SIGTERM);
    CHECK(json::parse(run.runner.wait().out)["steps"] == 3);
  }
}

TEST_CASE("a paused run writes its checkpoint on a signal") {
  const scratch_folder saved;
  shown_run run({"life", "--spaces=2", "--size=8x8", "--checkpoint", saved.path()});
  run.web.control("step", {{"steps", 2}});
  run.runner.send(SIGTERM);
  const process_result result = run.runner.wait();
  CHECK(result.status == 75);
  cli::test::check_mentions(result.err, {"stopped after step 2"});
}

}  // namespace
}  // namespace throng::test
