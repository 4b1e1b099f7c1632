#include <csignal>
#include <list>

#include <doctest/doctest.h>

#include "job_fixtures.hpp"
#include "throng/cli/system/timing.hpp"

namespace throng::cli::test {
namespace {

const words hour_long_steps{"--nap", "3600"};

std::string named(pid_t id) { return "process " + std::to_string(id) + ")"; }

TEST_CASE("a launcher names a killed or suspended space, and leaves nothing behind") {
  for (const int signal : {SIGKILL, SIGSTOP}) {
    for (const std::size_t victim : {0UL, 2UL}) {
      INFO("signal ", signal, " to space ", victim);
      const nap_job job(3);
      process launcher(job.command({"--spaces", "3", "--peer-deadline", "1"}));
      const pid_t id = job.await_spaces()[victim];
      ::kill(id, signal);
      const stopwatch since;
      check_failed(launcher.wait(), 1, {named(id), signal == SIGKILL ? "signal 9" : "lost"});
      CHECK(since.seconds() < 8);
      CHECK_FALSE(job.has_processes());
    }
  }
}

TEST_CASE("a launcher names a space that is suspended after its peers have left") {
  const nap_job job(2);
  const words flags{"--spaces=2", "--steps=1", "--peer-deadline=1", "--freeze"};
  check_failed(process(job.command(flags)).wait(), 1, {"space 0", "was silent for 5 s"});
  CHECK_FALSE(job.has_processes());
}

TEST_CASE("a space that exits with status 0 in mid-run fails the job") {
  for (const char* clock : {"--clock=steps", "--clock=real"}) {
    const nap_job job(3);
    check_failed(process(job.command({"--spaces=3", "--quit", clock})).wait(), 1,
                 {"space 0", "mid-run"});
  }
}

TEST_CASE("without a launcher, even a space that is stuck in a step names the loss and exits") {
  for (const int signal : {SIGKILL, SIGSTOP}) {
    const nap_job job(3);
    const words flags = hour_long_steps + words{"--coordinator", free_endpoint(), "--spaces=3",
                                                "--transport=tcp", "--peer-deadline=1"};
    std::list<process> spaces;
    for (const char* rank : {"0", "1"})
      spaces.emplace_back(job.command(flags + words{"--rank", rank}));
    const process victim(job.command(flags + words{"--rank", "2"}));
    job.await_spaces();
    victim.send(signal);
    for (process& space : spaces) check_failed(space.wait(), 1, {"space 2", named(victim.id())});
  }
}

TEST_CASE("a long step is not taken for death") {
  const words flags{"--spaces=2", "--peer-deadline=1", "--nap=2.5", "--steps=1"};
  const process_result result = process(nap_job(1).command(flags)).wait();
  CHECK_MESSAGE(result.status == 0, result.err);
}

TEST_CASE("no space outlives its launcher, not even a suspended one") {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    CAPTURE(signal);
    const nap_job job(3);
    const scratch_folder folder;
    process launcher(job.command(hour_long_steps + words{"--spaces=3", "--out", folder.path("a")}));
    ::kill(job.await_spaces()[1], SIGSTOP);
    launcher.send(signal);
    const process_result result = launcher.wait();
    CHECK(result.status == (signal == SIGKILL ? -SIGKILL : 128 + signal));
    CHECK(result.err.empty());
    if (signal != SIGKILL) CHECK_FALSE(job.has_processes());
    CHECK(eventually([&] { return !job.has_processes(); }));
    CHECK(folder.names().empty());
  }
}

TEST_CASE("under the real clock a job goes on without a watched space, unless it is the first") {
  const words flags{"--spaces=3", "--clock=real", "--nap=0", "--peer-deadline=1"};
  SUBCASE("one that nobody watches") {
    const nap_job job(3);
    process launcher(job.command(flags));
    const pid_t id = job.await_spaces()[2];
    ::kill(id, SIGKILL);
    const process_result result = launcher.wait();
    CHECK(result.status == 1);
    check_mentions(result.err, {"space 2", named(id), "no actor was watching"});
  }
  SUBCASE("one that is watched") {
    const nap_job job(3);
    process launcher(job.command(flags + words{"--steps", "150", "--watch"}));
    const pid_t id = job.await_spaces()[2];
    ::kill(id, SIGKILL);
    const process_result result = launcher.wait();
    CHECK(result.status == 0);
    check_mentions(result.err, {"space 2", named(id)});
    check_mentions(result.out, {"lost"});
  }
  SUBCASE("the first") {
    const nap_job job(3);
    process launcher(job.command(flags));
    const pid_t id = job.await_spaces()[0];
    ::kill(id, SIGSTOP);
    check_failed(launcher.wait(), 1, {"space 0", named(id)});
    CHECK_FALSE(job.has_processes());
  }
}

}  // namespace
}  // namespace throng::cli::test
