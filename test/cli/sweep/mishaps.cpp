#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "test/cli/job_fixtures.hpp"
#include "test/cli/sweep/fixtures.hpp"

namespace throng::cli::test {
namespace {

namespace fs = std::filesystem;

const words long_sweep{
    THRONG_RUNNER,        "sweep",   "life", "--size=20x10", "--vary=steps=1,3000,2",
    "--record-every=500", "--jobs=1"};

bool has_checkpoint_of_run_1(const swept& sweep) {
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(sweep.out.path("checkpoints/1"), ignored)) {
    if (file.extension() == ".checkpoint") return true;
  }
  return false;
}

TEST_CASE("a run that throws or crashes is recorded, and the others go on") {
  const scratch_folder folder;
  const std::string design =
      folder.write("d.csv", "fail,crash\nfalse,false\nfalse,true\nTRUE,false\nfalse,false\n");
  const swept sweep(nap_sweep + words{"--design", design, "--steps=1", "--nap=0", "--jobs=2"});
  const process_result result = sweep.run();
  CHECK(result.status == 1);
  check_mentions(result.err, {"run 2: ", "step 1", "(napper)", "as asked", "2 of 4 runs failed"});
  const table rows = sweep.rows();
  CHECK(column_of(rows, "status") == words{"ok", "crashed", "failed", "ok"});
  check_mentions(rows[1].at("error"), {"signal 9"});
  check_mentions(rows[2].at("error"), {"as asked"});
  CHECK(sweep.run().status == 1);
  CHECK(sweep.rows() == rows);
}

TEST_CASE("an interrupted sweep goes on with what is missing, a long run from its checkpoint") {
  const swept unbroken(long_sweep);
  const table expected = unbroken.rows_after();
  for (const int signal : {SIGKILL, SIGTERM}) {
    CAPTURE(signal);
    const swept sweep(long_sweep);
    process first(sweep.command + words{"--checkpoint-every=1"});
    REQUIRE(eventually([&] { return has_checkpoint_of_run_1(sweep); }));
    first.send(signal);
    const process_result stopped = first.wait();
    if (signal == SIGTERM) check_failed(stopped, 75, {"1 of 3 runs done"});
    REQUIRE(eventually([&] { return processes_that_name(sweep.out).empty(); }));

    // A run that started afresh would clear its folder.
    sweep.out.write("runs/1/witness", "");
    CHECK(nlohmann::json::parse(sweep.run({"--json"}).out).at("from_before") == 1);
    CHECK(fs::exists(sweep.out.path("runs/1/witness")));
    CHECK(sweep.rows() == expected);
    CHECK(sweep.out.read("series.csv") == unbroken.out.read("series.csv"));
    CHECK(sweep.out.names() == unbroken.out.names());
  }
}

TEST_CASE("a damaged journal or checkpoint costs only the runs concerned") {
  const swept sweep(life_sweep + words{"--replicates=4", "--jobs=1"});
  const table expected = sweep.rows_after();
  std::string journal = sweep.out.read("journal");
  journal[5] ^= 1;
  sweep.out.write("journal", journal.substr(0, journal.size() - 3));
  fs::create_directories(sweep.out.path("checkpoints/3"));
  sweep.out.write("checkpoints/3/000001-step-2.checkpoint", "damaged");
  const process_result result = sweep.run({"--json"});
  CHECK(nlohmann::json::parse(result.out).at("from_before") == 2);
  check_mentions(result.err, {"run 3 starts afresh"});
  CHECK(sweep.rows() == expected);
  CHECK(nlohmann::json::parse(sweep.run({"--json"}).out).at("from_before") == 4);
}

TEST_CASE("another sweep in the same folder is refused") {
  const scratch_folder inputs;
  const std::string pattern = inputs.write("p.rle", "x = 3, y = 1\n3o!");
  const swept sweep(life_sweep + words{"--pattern", pattern});
  sweep.rows_after({"--vary=rule=B3/S23,B2/S"});
  const std::string before = sweep.out.read("runs.csv");
  const auto check_differs = [&](const words& flags, std::string_view cause) {
    check_failed(sweep.run(flags), 2, {"another sweep", cause});
  };
  check_differs({"--vary=rule=B3/S23,B2/S3"}, "list of rule");
  check_differs({"--vary=rule=B3/S23,B2/S", "--steps=6"}, "--steps is 5");
  check_differs({"--vary=rule=B3/S23,B2/S", "--seed=1"}, "--seed");
  check_differs({"--vary=rule=B3/S23,B2/S", "--replicates=2"}, "--replicates");
  sweep.rows_after({"--vary", "rule=B3/S23, B2/S", "--jobs=1", "--max-memory=1G", "--overwrite"});
  inputs.write("p.rle", "x = 2, y = 1\n2o!");
  check_differs({"--vary=rule=B3/S23,B2/S"}, "p.rle has changed");
  CHECK(sweep.out.read("runs.csv") == before);
  CHECK(sweep.rows_after({"--overwrite"}).size() == 1);
}

TEST_CASE("an input may be mended if it has only made runs fail, but not change under a sweep") {
  const scratch_folder inputs;
  const std::string files =
      inputs.write("a.rle", "x = 3, y = 1\n3o!") + "," + inputs.write("b.rle", "x = ?");
  const swept sweep(life_sweep + words{"--vary=pattern=" + files});
  CHECK(sweep.run().status == 1);
  inputs.write("b.rle", "x = 2, y = 2\n2o$2o!");
  CHECK(column_of(sweep.rows_after(), "result.population") == words{"3", "4"});

  const swept naps(nap_sweep +
                   words{"--note", inputs.path("a.rle"), "--steps=1", "--replicates=9999"});
  process running(naps.command);
  REQUIRE(eventually([&] { return naps.out.names().contains("journal"); }));
  inputs.write("a.rle", "");
  check_failed(running.wait(), 1, {"a.rle has changed while"});
}

TEST_CASE("a run whose folder is gone is done again, so that the series stays whole") {
  const swept sweep(life_sweep + words{"--replicates=3", "--run-folders"});
  sweep.rows_after();
  const std::string series = sweep.out.read("series.csv");
  fs::remove_all(sweep.out.path("runs/1"));
  sweep.rows_after();
  CHECK(sweep.out.read("series.csv") == series);
}

TEST_CASE("a sweep leaves other files alone, and gives way if all its runs have failed") {
  const swept sweep({THRONG_RUNNER, "sweep", "schelling", "--size=9x9"});
  sweep.out.write("runs.csv", "mine");
  check_failed(sweep.run(), 2, {"runs.csv already exists"});
  fs::rename(sweep.out.path("runs.csv"), sweep.out.path("sweep.json"));
  fs::create_directories(sweep.out.path("runs/precious"));
  check_failed(sweep.run({"--overwrite"}), 2, {"runs is in the way"});
  fs::remove_all(sweep.out.path("runs"));
  fs::remove(sweep.out.path("sweep.json"));
  CHECK(sweep.run().status == 2);
  CHECK(sweep.rows_after({"--agents=9"}).size() == 1);
}

TEST_CASE("a folder of format 1 goes on, unless this build does not repeat its runs") {
  const std::string stored = THRONG_SOURCE_DIR "/test/cli/sweep/stored/";
  const swept sweep(life_sweep + words{"--vary=density=0.25,0.5", "--replicates=2"});
  for (const char* name : {"journal", "sweep.json"}) fs::copy(stored + name, sweep.out.path());
  SUBCASE("the same model") {
    CHECK(nlohmann::json::parse(sweep.run({"--json"}).out).at("from_before") == 3);
    CHECK(sweep.rows() == table_in(stored + "runs.csv"));
  }
  SUBCASE("one that has changed") {
    auto identity = nlohmann::json::parse(sweep.out.read("sweep.json"));
    identity["terms"]["--steps"] = "6";
    sweep.out.write("sweep.json", identity.dump());
    check_failed(sweep.run({"--steps=6"}), 2, {"another build", "does not repeat run"});
  }
}

std::uint64_t private_mebibytes(const std::vector<pid_t>& processes) {
  std::uint64_t kibibytes = 0;
  for (const pid_t id : processes) {
    std::ifstream status("/proc/" + std::to_string(id) + "/status");
    for (std::string word; status >> word && word != "RssAnon:";) continue;
    if (std::uint64_t amount = 0; status >> amount) kibibytes += amount;
  }
  return kibibytes >> 10;
}

#ifndef __SANITIZE_ADDRESS__  // It holds on to what is freed.
TEST_CASE("the runs together stay within the memory") {
  const swept sweep(nap_sweep + words{"--steps=1", "--nap=0.3", "--jobs=4", "--memory=256M",
                                      "--vary=hoard=90,91,92,93,300"});
  process running(sweep.command);
  std::uint64_t most = 0;
  REQUIRE(eventually([&] {
    most = std::max(most, private_mebibytes(processes_that_name(sweep.out)));
    return sweep.out.names().contains("timings.csv");
  }));
  CHECK(running.wait().status == 1);
  CHECK(most > 90);
  CHECK(most < 300);  // A run is stopped a moment after it passes its share.
  CHECK(column_of(sweep.rows(), "status") == words{"ok", "ok", "ok", "ok", "failed"});
  check_mentions(sweep.rows()[4].at("error"), {"even when paged"});
}

TEST_CASE("a run that is too large for the memory is paged") {
  const words large{THRONG_RUNNER, "sweep", "heat", "--size=4096x4096", "--steps=1"};
  const swept paged(large);
  CHECK(paged.rows_after({"--memory=100M"}) == swept(large).rows_after());
  CHECK(std::stod(table_in(paged.out.path("timings.csv"))[0].at("peak_rss_bytes")) < 100 << 20);
}

TEST_CASE("memory stays flat over many runs in one worker") {
  const swept sweep({THRONG_RUNNER, "sweep", "wolf-sheep", "--size=20x20", "--steps=3",
                     "--replicates=3000", "--jobs=1"});
  sweep.rows_after();
  words peaks = column_of(table_in(sweep.out.path("timings.csv")), "peak_rss_bytes");
  std::erase(peaks, "");
  REQUIRE(peaks.size() > 4);
  CHECK(std::stod(peaks.back()) < std::stod(peaks[peaks.size() / 4]) + (1 << 20));
}
#endif

TEST_CASE("a run that outlasts the express lane makes way for a short one") {
  const swept sweep(nap_sweep + words{"--steps=1", "--vary=nap=0.6,0", "--jobs=1"});
  sweep.rows_after({"--policy=express", "--express-seconds=0.2"});
  const words waits = column_of(table_in(sweep.out.path("timings.csv")), "waited_seconds");
  CHECK(std::stod(waits[1]) < std::stod(waits[0]));
}

TEST_CASE("runs go to hosts that share no disk, and a host that fails is left out") {
  const scratch_folder setup;
  const std::string script =
      "for last; do host=$word; word=$last; done; [ $host != down ] || exit 255; export TMPDIR=" +
      setup.path() + "; exec sh -c \"$last\"";
  const words remote{"--hosts", setup.write("hosts", "down\nup\n"), "--ssh",
                     "sh " + setup.write("ssh", script)};
  const swept unbroken(long_sweep);
  const swept sweep(long_sweep + remote);
  process first(sweep.command + words{"--checkpoint-every=1"});
  REQUIRE(eventually([&] { return has_checkpoint_of_run_1(sweep); }));
  first.send(SIGKILL);
  check_mentions(first.wait().err, {"(down) did not start"});
  sweep.out.write("runs/1/witness", "");
  CHECK(sweep.rows_after() == unbroken.rows_after());
  CHECK(fs::exists(sweep.out.path("runs/1/witness")));
  CHECK(sweep.out.read("series.csv") == unbroken.out.read("series.csv"));
  CHECK(column_of(table_in(sweep.out.path("timings.csv")), "host") == words(3, "up"));
  CHECK(eventually([&] { return setup.names() == std::set<std::string>{"hosts", "ssh"}; }));
}

}  // namespace
}  // namespace throng::cli::test
