// Run by `with-hosts 3`.

#include <csignal>

#include <doctest/doctest.h>

#include "test/hosts/fixtures.hpp"
#include "throng/cli/system/timing.hpp"

namespace throng::cli::test {
namespace {

TEST_SUITE("ssh" * doctest::skip()) {
  TEST_CASE_FIXTURE(on_hosts, "the digest is that of one space") {
    const words run = small_life + words{"--json"};
    check_small_life(run_throng(run + flags("host1\nroot@host2 slots=2\nhost3\n")), 4);
    check_small_life(run_throng(run + flags(all_three) + words{"--transport", "tcp"}), 3);
    check_small_life(run_throng(run + flags("host1 slots=12")), 12);
  }

  TEST_CASE_FIXTURE(on_hosts, "text stays text, and the working directory is the launcher's") {
    const std::string text = R"(it's $HOME; "a" `b` \n *)";
    std::filesystem::create_directory(folder.path(text));
    const words command = words{"env", "-C", folder.path(text), THRONG_NAPPER, "--steps=1"} +
                          words{"--note", text, "--out=results"} + flags(all_three);
    check_mentions(process(command).wait().out, {text});
    CHECK(std::filesystem::exists(folder.path(text + "/results/manifest.json")));
  }

  TEST_CASE_FIXTURE(on_hosts, "a space that cannot start is reported once, with the cause") {
    check_failed(run_throng(small_life + flags(all_three, "-o UserKnownHostsFile=/dev/null")), 1,
                 {"did not start", "Host key verification failed"});
    check_failed(run_throng(small_life + flags("host1\n10.77.0.254\n")), 1,
                 {"space 1 (10.77.0.254)", "Connection refused"});
    check_refused(small_life + flags(all_three) + words{"--density", "7"}, {"--density"});

    // A copy that only the launcher can see.
    const std::string script =
        R"(mount -t tmpfs none "$0" && cp "$1" "$0" && shift && "$0"/* "$@")";
    const scratch_folder hidden;
    const words copy{"unshare", "--mount", "sh", "-c", script, hidden.path(), THRONG_NAPPER};
    check_failed(process(copy + flags(all_three)).wait(), 1, {"did not start", "No such file"});
  }

  TEST_CASE_FIXTURE(on_hosts, "a host that is cut off is named, and no space goes on") {
    const nap_job job(3);
    process launcher(job.command(flags(all_three) + words{"--peer-deadline", "2"}));
    job.await_spaces();
    const cut_link cut("", "");
    const stopwatch since;
    check_failed(launcher.wait(), 1, {"space 2 (host3"});
    CHECK(since.seconds() < 9);
    CHECK(eventually([&] { return !job.has_processes(); }));
  }

  TEST_CASE_FIXTURE(on_hosts, "with checkpoints the others go on, even without the first") {
    for (const std::string_view hosts : {all_three, {"host3\nhost1\nhost2\n"}}) {
      const nap_job job(3);
      const scratch_folder saved;
      process launcher(
          job.command(flags(hosts) + words{"--peer-deadline=1", "--steps=100",
                                           "--checkpoint-every=5", "--checkpoint", saved.path()}));
      REQUIRE(eventually([&] { return saved.names().size() > 2; }));
      const cut_link cut("", "");
      const process_result result = launcher.wait();
      CHECK(result.status == 0);
      check_mentions(result.err, {"host3", "rolling back to the last checkpoint"});
      check_mentions(result.out, {"100 steps, seed 0, 2 spaces"});
    }
  }

  TEST_CASE_FIXTURE(on_hosts, "a cut between two spaces that both reach the first ends the job") {
    const nap_job job(3);
    process launcher(job.command(flags(all_three) + words{"--peer-deadline", "2"}));
    job.await_spaces();
    const cut_link cut("ip saddr host2", "ip daddr host2");
    check_failed(launcher.wait(), 1, {"silent"});
    CHECK(eventually([&] { return !job.has_processes(); }));
  }

  TEST_CASE_FIXTURE(on_hosts, "no space outlives its launcher, not even a suspended one") {
    for (const int signal : {SIGINT, SIGKILL}) {
      const nap_job job(3);
      process launcher(job.command(flags(all_three) + words{"--nap", "3600"}));
      ::kill(job.await_spaces()[1], SIGSTOP);
      launcher.send(signal);
      CHECK(launcher.wait().err.empty());
      CHECK(eventually([&] { return !job.has_processes(); }));
    }
  }
}

}  // namespace
}  // namespace throng::cli::test
