#include <csignal>
#include <filesystem>
#include <string>

#include <doctest/doctest.h>

#include "test/cli/checkpoints/saved_run.hpp"

namespace throng::cli::test {
namespace {

const words pond{"run", "life", "--size", "40x30", "--seed", "3", "--density", "0.3"};

words up_to(int step) { return {"--steps", std::to_string(step)}; }

TEST_CASE_FIXTURE(saved_run,
                  "killed at step 50 of 100 and resumed, a run has the unbroken output") {
  const words every_15{"--checkpoint-every", "15"};
  // Each row is a flush, and each of the three checkpoints takes eleven calls.
  const words command = sabotaged("die", 86) + pond + up_to(100) + saving() + every_15;
  REQUIRE(process(command).wait().status == -SIGKILL);
  REQUIRE(saved.names().contains("000003-step-45.checkpoint"));
  REQUIRE(out.read("series.csv").find("\n49,") != std::string::npos);

  // The seed, the parameters and the last step are in the checkpoint.
  const auto resumed = run_for_json(words{"run", "life", "--spaces", "2"} + resuming());
  check_same_files(output_in(out), unbroken_output(pond + up_to(100)));
  const auto unbroken = run_for_json(pond + up_to(100));
  for (const char* key : {"seed", "steps", "actors", "messages", "digest", "results"}) {
    CHECK(resumed.at(key) == unbroken.at(key));
  }
}

TEST_CASE("what a run records only because it ends is gone once it goes on") {
  // The second is idle for most of its steps, and the third has no series.
  for (const words& model : {words{"run", "wolf-sheep", "--size=20x20", "--record-every=4",
                                   "--frame-every=9", "--snapshot-at=5,6"},
                             words{"run", "phold", "--actors=2", "--events=1", "--record-every=3"},
                             words{"run", "auction", "--bidders=5"}}) {
    CAPTURE(model[1]);
    const saved_run run;
    run_for_json(model + up_to(6) + run.saving());
    for (const int step : {6, 7, 9, 40, 41, 77, 120}) {
      CAPTURE(step);
      run_for_json(words{"run", model[1]} + up_to(step) + run.resuming());
      check_same_files(output_in(run.out), unbroken_output(model + up_to(step)));
    }
  }
}

TEST_CASE_FIXTURE(saved_run, "output goes on from the older checkpoint if the newest is damaged") {
  run_for_json(pond + up_to(10) + saving() + words{"--checkpoint-every", "6"});
  saved.write("000002-step-10.checkpoint", "");
  const process_result result = run_throng(pond + up_to(12) + resuming());
  check_mentions(result.err, {"000002-step-10.checkpoint is damaged", "from step 6"});
  check_same_files(output_in(out), unbroken_output(pond + up_to(12)));
}

TEST_CASE_FIXTURE(saved_run, "a changed parameter branches a scenario, into folders of its own") {
  const words warm{"run", "heat", "--size", "9x9"};
  run_for_json(warm + up_to(4) + saving());
  const files_by_name trunk = output_in(out);
  const words frozen = warm + up_to(6) + words{"--resume", saved.path(), "--diffusion", "0"};
  check_refused(frozen + words{"--out", out.path()}, {"already exists", "--overwrite"});
  check_refused(frozen + words{"--checkpoint", saved.path()}, {"another run's checkpoints"});

  const saved_run branch;
  run_for_json(frozen + branch.saving());
  run_for_json(words{"run", "heat"} + up_to(7) + branch.resuming());
  const std::string series = trunk.at("series.csv");
  const std::string values = series.substr(series.find("\n4,") + 2);
  CHECK(branch.out.read("series.csv") ==
        "step,total,max\n4" + values + "5" + values + "6" + values + "7" + values);
  const auto manifest = nlohmann::json::parse(branch.out.read("manifest.json"));
  CHECK(manifest.at("branched_at") == nlohmann::json{4});
  CHECK(manifest.at("parameters").at("diffusion") == "0");
  check_same_files(output_in(out), trunk);
}

TEST_CASE_FIXTURE(saved_run, "another spelling of a value is no branch, and the summary tells") {
  const words heat{"run", "heat"};
  run_for_json(heat + up_to(4) + words{"--size=09X9", "--diffusion=0.10"} + saving());
  const process_result same =
      run_throng(heat + up_to(6) + words{"--size=9x09", "--diffusion=1e-1"} + resuming());
  check_mentions(same.out, {"resumed ", " from step 4\n"});
  CHECK(same.out.find("branched") == std::string::npos);
  check_same_files(output_in(out),
                   unbroken_output(heat + up_to(6) + words{"--size=9x9", "--diffusion=.100"}));

  const process_result other =
      run_throng(heat + up_to(8) + words{"--resume", saved.path(), "--diffusion=0.11"});
  check_mentions(other.out, {"branched ", " from step 6\n"});
  CHECK(other.out.find("resumed") == std::string::npos);
}

TEST_CASE_FIXTURE(saved_run, "another run's files are replaced only with --overwrite") {
  run_for_json(pond + up_to(4) + saving());
  const words other = pond + up_to(9) + words{"--seed", "4"};
  const scratch_folder fresh;
  check_refused(other + words{"--checkpoint", saved.path(), "--out", fresh.path("a")},
                {saved.path(), "--resume", "--overwrite"});
  CHECK(fresh.names().empty());

  run_for_json(other + words{"--out", out.path(), "--overwrite"});
  const files_by_name others = output_in(out);
  check_refused(pond + up_to(6) + resuming(), {"already exists"});
  check_same_files(output_in(out), others);
  check_mentions(run_throng(pond + up_to(6) + resuming() + words{"--overwrite"}).err,
                 {"they begin at step 4"});

  run_for_json(other + saving() + words{"--overwrite"});
  CHECK(saved.names() == std::set<std::string>{"000003-step-9.checkpoint"});
}

TEST_CASE_FIXTURE(saved_run, "flags that contradict a checkpoint are refused") {
  const scratch_folder inputs;
  const words glider{"run", "life", "--size=9x9", "--pattern",
                     inputs.write("a.rle", "x = 3, y = 3\nbo$2bo$3o!")};
  run_for_json(glider + up_to(4) + saving());
  const words from{"--resume", saved.path()};
  check_refused(glider + from + up_to(3), {"--steps", "at step 4 already"});
  check_refused(glider + from + words{"--seed=1"}, {"--seed", "which is 0"});
  check_refused(glider + from + words{"--size=10x9", "--spaces=2"}, {"9x9", "10x9"});
  check_refused(words{"run", "life-classic"} + from, {"it is of life, not life-classic"});
  check_refused(glider + words{"--resume", out.path()}, {"holds no checkpoint"});
  check_refused(glider + words{"--checkpoint-every=2"}, {"needs --checkpoint"});
  check_refused(glider + words{"--checkpoint", inputs.path("a.rle")}, {"checkpoint folder"});
  check_refused({"run", "sensors", "--checkpoint", inputs.path("b")}, {"need the step clock"});
  inputs.write("a.rle", "x = 3, y = 1\n3o!");
  check_refused(glider + from, {"a.rle has changed"});
}

TEST_CASE_FIXTURE(saved_run, "a full disk is named, and what was saved is as it was") {
  run_for_json(pond + up_to(4) + words{"--checkpoint", saved.path()});
  const std::string before = saved.read("000001-step-4.checkpoint");
  const words flags{"--checkpoint", saved.path(), "--resume", saved.path(), "--spaces=2"};
  const process_result result = process(sabotaged("fail", 2) + pond + up_to(8) + flags).wait();
  CHECK(result.status == 1);
  check_mentions(result.err, {"cannot write a checkpoint of step 8", "No space left on device"});
  auto left = saved.names();
  left.erase(".throng-checkpoint-lock");  // The launcher may have ended space 0 while it held this.
  CHECK(left.size() == 1);
  CHECK(saved.read("000001-step-4.checkpoint") == before);
}

}  // namespace
}  // namespace throng::cli::test
