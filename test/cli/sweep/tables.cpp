#include <filesystem>
#include <set>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "test/cli/job_fixtures.hpp"
#include "test/cli/sweep/fixtures.hpp"

namespace throng::cli::test {
namespace {

TEST_CASE("a grid has a row for each run, in order, and each repeats alone from its seed") {
  const swept sweep(life_sweep);
  const table rows = sweep.rows_after(
      {"--vary=density=0.1:0.3:0.1", "--vary", "rule=B3/S23,B36/S23", "--replicates=2"});
  CHECK(sweep.out.read("runs.csv")
            .starts_with(
                "run,replicate,seed,density,rule,result.population,digest,status,seconds,error\n"));
  REQUIRE(rows.size() == 12);
  for (std::size_t run = 0; run < rows.size(); ++run) {
    const auto& row = rows[run];
    CHECK(row.at("run") == std::to_string(run));
    CHECK(row.at("replicate") == std::to_string(run % 2));
    CHECK(row.at("rule") == (run / 2 % 2 == 0 ? "B3/S23" : "B36/S23"));
    CHECK(row.at("density") == words{"0.1", "0.2", "0.3"}[run / 4]);
    const auto alone =
        run_for_json({"run", "life", "--size=20x10", "--steps=5", "--seed", row.at("seed"),
                      "--density", row.at("density"), "--rule", row.at("rule")});
    CHECK(row.at("digest") == alone.at("digest").get<std::string>());
    CHECK(row.at("result.population") == alone.at("results").at("population").dump());
  }
}

TEST_CASE("replicates are different runs, and so are those of another seed") {
  std::set<std::string> digests;
  for (const char* seed : {"--seed=42", "--seed=43"}) {
    for (const std::string& digest :
         column_of(swept(life_sweep).rows_after({seed, "--replicates=10"}), "digest")) {
      digests.insert(digest);
    }
  }
  CHECK(digests.size() == 20);
}

TEST_CASE("a sweep with more replicates begins with the same ones") {
  const auto seeds = [](const char* replicates) {
    return column_of(swept(life_sweep).rows_after({"--vary=density=0.1,0.2", replicates}), "seed");
  };
  const words more = seeds("--replicates=2");
  CHECK(seeds("--replicates=1") == words{more[0], more[2]});
}

TEST_CASE("a seed that is varied is that of the first replicate") {
  const words seeds =
      column_of(swept(life_sweep).rows_after({"--vary=seed=7,8", "--replicates=2"}), "seed");
  CHECK(seeds[0] == "7");
  CHECK(seeds[2] == "8");
  CHECK(std::set(seeds.begin(), seeds.end()).size() == 4);
}

TEST_CASE("the table depends on neither jobs nor policy") {
  const words grid{THRONG_RUNNER,      "sweep",          "life", "--vary=size=8x8,200x150",
                   "--vary=steps=0,3", "--replicates=20"};
  const table expected = swept(grid).rows_after({"--jobs=1"});
  CHECK(swept(grid).rows_after({"--jobs=3", "--policy=fair"}) == expected);
  CHECK(swept(grid).rows_after({"--jobs=2", "--policy=express", "--threads=2"}) == expected);
}

TEST_CASE("a range includes its end, and its values are as one would type them") {
  const auto values = [](const std::string& range) {
    return column_of(swept(nap_sweep).rows_after({"--steps=0", "--vary", "nap=" + range}), "nap");
  };
  CHECK(values("-0.3:0.3:0.1") == words{"-0.3", "-0.2", "-0.1", "0", "0.1", "0.2", "0.3"});
  CHECK(values("1:0:-0.4,1e-7:2e-7:1e-7, 5") == words{"1", "0.6", "0.2", "1e-07", "2e-07", "5"});
  const swept sweep(life_sweep);
  CHECK(column_of(sweep.rows_after({"--vary=seed=18446744073709551613:18446744073709551615:2"}),
                  "seed") == words{"18446744073709551613", "18446744073709551615"});
}

TEST_CASE("a design gives the same runs however it was saved") {
  const scratch_folder folder;
  const auto rows_for = [&](std::string_view design) {
    return swept({THRONG_RUNNER, "sweep", "life", "--size=20x10"})
        .rows_after({"--design", folder.write("design.csv", design)});
  };
  const table expected = rows_for("density,steps,label\n0.25,2,\"few, =1\"\n0.5,3,many\n");
  CHECK(column_of(expected, "density") == words{"0.25", "0.5"});
  CHECK(column_of(expected, "label") == words{"few, =1", "many"});
  CHECK(rows_for("\xEF\xBB\xBFPlan of May;;\r\n;;\r\nDensity;STEPS;Label\r\n0,25;2;few, "
                 "=1\r\n;;\r\n0,50;3;many") == expected);
  CHECK(rows_for(",density,steps,label\n0,2.5e-1,2.0,\"few, =1\"\n1,0.5,3.0,many\n") == expected);
}

TEST_CASE("a bad value is named before anything runs") {
  const scratch_folder folder;
  const auto check_design = [&](std::string_view design,
                                std::initializer_list<std::string_view> causes) {
    check_refused({"sweep", "schelling", "--design", folder.write("d.csv", design), "--out",
                   folder.path("out")},
                  causes);
  };
  check_design("agents,radius\n10,1\n20,two\n30,1\n", {"d.csv, row 3, column radius", "two"});
  check_design("agents\n10\n15.5\n20\n", {"row 3, column agents", "whole number"});
  check_design("agents\n10\n-1\n20\n", {"row 3, column agents", "whole number"});
  check_design("agents,radius\n10,1\n20,\n", {"row 3, column radius", "empty"});
  check_design("size\n100x100\n100*100\n", {"row 3, column size", "1024x768"});
  check_design("activation\nparallel\nparalel\n", {"row 3, column activation", "'paralel'"});
  check_design("steps\n1\n-1\n", {"row 3, column steps"});
  check_design("agents,radios\n10,1\n", {"'radios'", "did you mean 'radius'"});
  check_design("agents\n", {"no rows"});

  const words sweep{"sweep", "life", "--out", folder.path("out")};
  check_refused(sweep + words{"--vary=density=0.5,7"}, {"--vary density", "from 0 to 1"});
  check_refused(sweep + words{"--vary=densty=0.5"}, {"did you mean 'density'"});
  check_refused(sweep + words{"--vary=density=0:1"}, {"FROM:TO:STEP"});
  check_refused(sweep + words{"--vary=density=1:0:0.1"}, {"steps away"});
  check_refused(sweep + words{"--vary=density=0:1:1e-9"}, {"over 10000000 values"});
  check_refused(sweep + words{"--vary=steps=1:9999:1", "--replicates=9999"},
                {"at most 10,000,000"});
  check_refused(sweep + words{"--vary=steps=1", "--vary=steps=2"}, {"varied twice"});
  check_refused(sweep + words{"--vary=steps=1", "--steps=2"}, {"--steps", "cannot be fixed"});
  check_refused(sweep + words{"--densty=1"}, {"unknown flag", "--density"});
  check_refused(sweep + words{"--spaces=2"}, {"one space"});
  check_refused({"sweep", "life"}, {"--out"});
  CHECK(folder.names() == std::set<std::string>{"d.csv"});
}

TEST_CASE("a model's text is never a formula") {
  const swept sweep(nap_sweep);
  sweep.rows_after({"--steps=0", "--vary=note==1+1"});
  check_mentions(sweep.out.read("runs.csv"), {",'=1+1,'=1+1,"});
}

TEST_CASE("runs that record have folders, and their series are joined") {
  const swept sweep(life_sweep);
  const table rows = sweep.rows_after({"--vary=density=0.25,0.5", "--record-every=4"});
  const table series = table_in(sweep.out.path("series.csv"));
  CHECK(column_of(series, "density") == words{"0.25", "0.25", "0.25", "0.5", "0.5", "0.5"});
  CHECK(column_of(series, "step") == words{"0", "4", "5", "0", "4", "5"});
  CHECK(series[5].at("result.population") == rows[1].at("result.population"));
  check_mentions(sweep.out.read("runs/1/manifest.json"), {rows[1].at("digest")});
}

}  // namespace
}  // namespace throng::cli::test
