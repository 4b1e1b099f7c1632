#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "test/cli/fixtures.hpp"

namespace throng::cli::test {
namespace {

// From tables 7.8 to 7.10 of the thesis.
constexpr std::string_view add32_timings = "r3.xlarge,10,46\nr3.xlarge,15,64\nr3.xlarge,20,67\n";
constexpr std::string_view roadnet_timings =
    "r3.xlarge,10,328\nr3.xlarge,15,274\nr3.xlarge,20,260\n";

/// The files for `plan --runs`.
struct timed_plan : scratch_folder {
  explicit timed_plan(std::string_view timings, std::string_view catalog = "")
      : flags{"--runs", write("runs.csv", "name,count,seconds\n" + std::string(timings)),
              "--catalog",
              catalog.empty() ? THRONG_SOURCE_DIR "/config/r3-2016.csv"
                              : write("machines.csv", catalog)} {}

  words with(const words& more) const { return words{"plan"} + more + flags; }
  nlohmann::json answer(const words& more = {}) const { return run_for_json(with(more)); }

  words flags;
};

std::vector<int> frontier_counts(const nlohmann::json& answer) {
  std::vector<int> counts;
  for (const auto& each : answer["frontier"]) counts.push_back(each["count"]);
  return counts;
}

TEST_CASE("for add32 only 10 machines are on the frontier") {
  CHECK(frontier_counts(timed_plan(add32_timings).answer()) == std::vector{10});
}

TEST_CASE("for roadnetPA all three sizes are, and 50 cents buy 15") {
  const timed_plan roads(roadnet_timings);
  const auto answer = roads.answer({"--billing", "second", "--budget", "$0.50"});
  CHECK(frontier_counts(answer) == std::vector{10, 15, 20});
  CHECK(answer["choice"]["name"] == "r3.xlarge");
  CHECK(answer["choice"]["count"] == 15);
  CHECK(answer["choice"]["seconds"] == 274);
  CHECK(answer["choice"]["cost"] == doctest::Approx(0.455525));
  CHECK(answer["choice"]["unspent"] == doctest::Approx(0.044475));
  CHECK_FALSE(answer.contains("predicted"));

  CHECK(roads.answer({"--cheapest"})["choice"]["count"] == 10);
  CHECK(roads.answer({"--fastest"})["choice"]["count"] == 20);
  CHECK(roads.answer({"--deadline", "274"})["choice"]["count"] == 15);
  CHECK(roads.answer({"--billing", "hour"})["choice"]["cost"] == 3.99);
}

TEST_CASE("a plan works through the thesis's equations") {
  const auto choice = timed_plan(roadnet_timings)
                          .answer({"--graph-edges", "1500000", "--graph-vertices", "1000000",
                                   "--memory-taken", "10G", "--steps", "100"})["choice"];
  CHECK(choice["least_worker_bytes"] == 7LL << 30);
  CHECK(choice["most_workers"] == 40);
  CHECK(choice["workers_beside_taken"] == 20);
  CHECK(choice["most_worker_bytes"] == 61LL << 27);
  CHECK(choice["spaces_per_machine"] == 1);
  CHECK(choice["threads"] == 4);
  CHECK(choice["cost_per_step"] == doctest::Approx(0.00363533).scale(0));
  CHECK(choice["seconds_per_step_per_gb"] == doctest::Approx(3.28 / 305).scale(0));
  CHECK(choice["performance_index"] == doctest::Approx(1 / 4920.0).scale(0));
}

TEST_CASE("a plan says when nothing fits, and writes no configuration") {
  const timed_plan roads(roadnet_timings);
  const std::pair<std::string, std::string_view> cases[] = {
      {"--budget=0.3", "10 x r3.xlarge, costs 0.364, which is over the budget of 0.300"},
      {"--deadline=259", "20 x r3.xlarge, takes 260 s, which is past the deadline of 259 s"},
      {"--worker-memory=31G", "needs 31.0 GiB or more, and the largest has 30.5 GiB free"}};
  for (const auto& [flag, cause] : cases) {
    const process_result result =
        run_throng(roads.with({flag, "--json", "--write-config", roads.path("run.toml")}));
    CHECK(result.status == 1);
    CHECK(nlohmann::json::parse(result.out).at("choice").is_null());
    check_mentions(result.err, {"nothing fits", cause});
  }
  CHECK_FALSE(roads.names().contains("run.toml"));
}

TEST_CASE("a catalogue reads as spreadsheets save it, and repeated timings give their median") {
  for (const char* catalog :
       {"name,cores,memory_gb,price_per_hour\nm,4,30.5,$0.399\n",
        "Prices\r\nPrice per hour;Name;Memory GB;Cores\r\n0,399;m;30,5;4\r\n"}) {
    const timed_plan files("m,2,3600\nm,2,9000\nm,2,10\n", catalog);
    CHECK(files.answer()["choice"]["cost"] == 0.798);
  }
}

TEST_CASE("a plan reads from a pipe, and writes to one") {
  const timed_plan roads(roadnet_timings);
  const std::string script =
      R"(cat "$2" | "$0" plan --runs "$1" --catalog /dev/stdin --write-table /dev/stdout | cat)";
  const process_result result =
      process({"sh", "-c", script, THRONG_RUNNER, roads.flags[1], roads.flags[3]}).wait();
  check_mentions(result.out, {"r3.xlarge,15,274,0.455525,"});
}

TEST_CASE("a bad cell is named by row and column") {
  const auto check_row = [](const std::string& row, std::string_view timing,
                            std::string_view cause) {
    const timed_plan files(timing, "name,cores,memory_gb,price_per_hour\nlarge,4,8,$1\n" + row);
    check_refused(files.with({}), {cause});
  };
  check_row("b,4.5,8,1", "", "machines.csv, row 3, column cores: expected a whole number");
  check_row("b,4,0,1", "", "row 3, column memory_gb: expected a number above 0");
  check_row("b,4,8,free", "", "row 3, column price_per_hour: 'free' is not a number");
  check_row("b,4,8,-1", "", "row 3, column price_per_hour: expected a price from 0");
  check_row("b,4,8,1 €", "", "row 3, column price_per_hour: expected a price in $");
  check_row("large,4,8,1", "", "row 3, column name: expected a name that no other row has");
  check_row("", "", "runs.csv: the table has no rows");
  check_row("", "lrage,1,1", "row 2, column name: the catalogue has no machine 'lrage'; did you");
  check_row("", "large,1,", "runs.csv, row 2, column seconds: the cell is empty");
  check_refused(timed_plan("", "name,cores\na,1\n").with({}), {"no column 'memory_gb'"});
}

TEST_CASE("a machine's name stays text in the table and the picture") {
  const timed_plan files("=A1&<b>,1,10\n=A1&<b>,2,20\n",
                         "name,cores,memory_gb,price_per_hour\n=A1&<b>,1,1,3600\n");
  const words command =
      files.with({"--write-table", files.path("t.csv"), "--write-picture", files.path("p.svg")});
  REQUIRE(run_throng(command).status == 0);
  CHECK(files.read("t.csv") ==
        "name,count,seconds,cost,spaces_per_machine,threads,status\n"
        "'=A1&<b>,1,10,10,1,1,choice\n'=A1&<b>,2,20,40,1,1,dominated\n");
  check_mentions(files.read("p.svg"), {"1 x =A1&amp;&lt;b&gt;</text>"});

  check_refused(command, {"t.csv: the file exists; --overwrite"});
  CHECK(run_throng(command + words{"--overwrite"}).status == 0);
  check_refused(files.with({"--overwrite", "--write-table", files.path("runs.csv")}),
                {"already reads"});
}

TEST_CASE("the configuration of a plan makes the same run on the chosen cluster") {
  const timed_plan files("r3.large,2,5\n");
  const words run{"von-neumann",  "--size",  "200x150", "--flood",
                  "--death=0.25", "--steps", "7",       "--seed=18446744073709551615",
                  "--no-balance"};
  files.answer(run + words{"--write-config", files.path("run.toml")});
  const auto planned = run_for_json({"run", "von-neumann", "--config", files.path("run.toml")});
  CHECK(planned["spaces"] == 2);
  CHECK(planned["threads"] == 2);
  CHECK(planned["digest"] == run_for_json(words{"run"} + run)["digest"]);
}

TEST_CASE("the configuration for one machine serves a sweep too") {
  const timed_plan files("r3.large,1,5\n");
  files.answer({"life", "--size=16x16", "--steps=2", "--write-config", files.path("run.toml")});
  CHECK(run_for_json({"sweep", "life", "--config", files.path("run.toml"), "--replicates=2",
                      "--out", files.path("study")})["ok"] == 2);
}

TEST_CASE("with timings a model's values are checked, but not its files") {
  const timed_plan files(add32_timings);
  check_refused(files.with({"life", "--density=2"}), {"--density: expected a number from 0 to 1"});
  check_refused(files.with({"life", "--size=wide"}), {"--size: expected a size"});
  CHECK(files.answer({"life", "--pattern", files.path("on-the-cluster.rle")})["model"] == "life");
}

TEST_CASE("flags of a plan that do not go together are refused") {
  const timed_plan files(add32_timings);
  check_refused({"plan"}, {"expected a model after 'plan', or timings"});
  check_refused({"plan", "lief"}, {"did you mean 'life'?"});
  check_refused({"plan", "life", "--view"}, {"--view: the viewer shows a run, not a plan"});
  check_refused({"plan", "life", "--fastest"}, {"--fastest: needs --catalog"});
  check_refused(files.with({"--fastest", "--budget=1"}), {"--budget: give only one"});
  check_refused(files.with({"--budgte=1"}), {"did you mean '--budget'?"});
  check_refused(files.with({"--memory-taken=40G"}), {"give --worker-memory"});
  check_refused(files.with({"--spaces=2"}), {"--spaces: cannot go with --catalog"});
  check_mentions(run_throng({"plan", "--help"}).out, {"--catalog FILE", "--sample-seconds X"});
  check_mentions(run_throng({"plan", "life", "--help"}).out, {"--density X", "--catalog FILE"});
}

}  // namespace
}  // namespace throng::cli::test
