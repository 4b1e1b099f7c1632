#include <algorithm>
#include <csignal>
#include <string>

#include <doctest/doctest.h>

#include "test/cli/checkpoints/saved_run.hpp"

namespace throng::cli::test {
namespace {

nlohmann::json report_of(const process_result& result) {
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return nlohmann::json::parse(result.out);
}

TEST_CASE("a signal ends a run with a checkpoint and status 75") {
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) {
    for (const unsigned spaces : {1U, 3U}) {
      INFO("signal ", signal, " to ", spaces);
      const nap_job job(spaces);
      const saved_run run;
      process first(job.command(run.saving() + words{"--spaces", std::to_string(spaces)}));
      const std::vector<pid_t> ids = job.await_spaces();
      // A terminal signals every process, and a batch system may pick any.
      if (signal != SIGTERM) ::kill(ids.back(), signal);
      if (signal != SIGUSR1) first.send(signal);
      const process_result result = first.wait();
      check_failed(result, 75, {"stopped after step ", "--resume " + run.saved.path()});
      CHECK_FALSE(job.has_processes());

      const std::string step = std::to_string(std::stoi(result.err.substr(27)));
      CHECK(run.saved.names() == std::set<std::string>{"000001-step-" + step + ".checkpoint"});
      const words to_there{"--json", "--steps", step};
      CHECK(report_of(process(job.command(to_there + run.resuming())).wait()).at("digest") ==
            report_of(process(job.command(to_there)).wait()).at("digest"));
    }
  }
}

TEST_CASE("a run that outgrows its cap leaves a checkpoint to go on from") {
  const words flood{"run", "von-neumann", "--flood", "--steps", "13"};
  const saved_run run;
  check_refused(flood + run.saving() + words{"--max-memory", "16M"}, {"max-memory", "at least"});
  REQUIRE(run.has_checkpoint());
  run_for_json(flood + run.resuming() + words{"--max-memory", "4G"});
  check_same_files(output_in(run.out), unbroken_output(flood + words{"--max-memory", "4G"}));
}

TEST_CASE("the command that a halted run prints goes on with it") {
  for (const char* spaces : {"--spaces=1", "--spaces=2"}) {
    const scratch_folder folder;
    const std::string name = "it's $HOME; \"a\" `b` *\n=";
    const words folders{"--out", folder.path(name), "--checkpoint", folder.path(name)};
    const words life{THRONG_RUNNER, "run", "life", "--size=9x9", spaces};
    REQUIRE(process(life + folders + words{"--steps=2"}).wait().status == 0);
    process first(life + words{"--overwrite", "--resume", folder.path(name)} + folders +
                  words{"--steps=1000000000"});
    REQUIRE(eventually([&] { return folder.read(name + "/series.csv").size() > 99; }));
    first.send(SIGTERM);
    const process_result halt = first.wait();
    check_failed(halt, 75, {"; to go on, run: "});
    CHECK(halt.err.find("--overwrite") == std::string::npos);
    CHECK(halt.err.find("--resume") == halt.err.rfind("--resume"));

    const std::string step = std::to_string(std::stoi(halt.err.substr(27)));
    std::string command = halt.err.substr(halt.err.find("run: ") + 5);
    command.pop_back();
    command += " --steps=" + step;
    const process_result second = process({"bash", "-c", command}).wait();
    CHECK_MESSAGE(second.status == 0, second.err);
    CHECK(second.err.empty());
    check_mentions(second.out, {"resumed"});
    check_mentions(folder.read(name + "/manifest.json"), {"\"steps\": " + step});
  }
}

TEST_CASE_FIXTURE(saved_run, "a user who interrupts again does not wait for the step to end") {
  const nap_job job(2);
  process launcher(job.command(saving() + words{"--spaces=2", "--nap=3600"}));
  job.await_spaces();
  const words rival{THRONG_NAPPER, "--overwrite", "--checkpoint", saved.path()};
  check_failed(process(rival).wait(), 2, {"another run is writing"});
  CHECK(eventually([&] { return launcher.send(SIGINT), !job.has_processes(); }));
  CHECK(launcher.wait().status == 128 + SIGINT);
}

TEST_CASE("a launcher rolls back when any space dies or is suspended") {
  const words flags{"--steps=40", "--json"};
  const auto unbroken = report_of(process(nap_job(3).command(flags + words{"--nap=0"})).wait());
  for (const auto& [signal, victim] : {std::pair{SIGKILL, 0UL}, {SIGKILL, 2UL}, {SIGSTOP, 0UL}}) {
    INFO("signal ", signal, " to space ", victim);
    const nap_job job(3);
    const saved_run run;
    process launcher(job.command(flags + run.saving() +
                                 words{"--spaces=3", "--peer-deadline=1", "--checkpoint-every=2"}));
    const pid_t id = job.await_spaces()[victim];
    REQUIRE(eventually([&] { return run.saved.names().size() > 2; }));
    ::kill(id, signal);
    const process_result result = launcher.wait();
    CHECK(report_of(result).at("digest") == unbroken.at("digest"));
    check_mentions(result.err, {std::to_string(id), "rolling back to the last checkpoint"});
    CHECK_FALSE(job.has_processes());
  }
}

TEST_CASE_FIXTURE(saved_run, "rollbacks are bounded, and a model's own failure has none") {
  const nap_job job(2);
  const words flags = saving() + words{"--spaces=2", "--max-rollbacks=2"};
  const process_result result = process(job.command(flags + words{"--quit"})).wait();
  CHECK(result.status == 1);
  CHECK(std::ranges::count(result.err, '\n') == 3);
  check_mentions(result.err, {"rolling back to the start", "--max-rollbacks 2 allows no more"});
  check_failed(process(job.command(flags + words{"--fail"})).wait(), 1, {"as asked"});
}

}  // namespace
}  // namespace throng::cli::test
