// Folders under --hosts, with a script in the place of ssh.

#include <csignal>
#include <filesystem>
#include <string>

#include <doctest/doctest.h>

#include "test/cli/checkpoints/saved_run.hpp"

namespace throng::cli::test {
namespace {

const words remote_life{"run", "life", "--size=40x30"};

struct remote_run : saved_run {
  /// In `script`, `space` runs the space.
  words through(const std::string& script) const {
    const std::string prelude = "for last; do :; done; export TMPDIR=" + remote_tmp.path() +
                                "; space() { sh -c \"$last\"; }; ";
    return {"--hosts", setup.write("hosts", "far\n"),  //
            "--ssh", "sh " + setup.write("ssh", prelude + script)};
  }

  scratch_folder setup;
  scratch_folder remote_tmp;
};

TEST_CASE_FIXTURE(remote_run, "a space 0 that is killed leaves nothing on its host") {
  const std::string once = setup.path("once");
  const words flags = through("mkdir " + once + " 2>&- && export SABOTAGE='die 70'; space");
  const words life = remote_life + words{"--steps=60"};
  const process_result result =
      process(words{THRONG_SABOTEUR} + life + saving() + flags + words{"--checkpoint-every=9"})
          .wait();
  check_mentions(result.err, {"rolling back to the last checkpoint"});
  check_same_files(output_in(out), unbroken_output(life));
  CHECK(eventually([&] { return remote_tmp.names().empty(); }));
}

TEST_CASE_FIXTURE(remote_run, "a run is told from another by the launcher's folder") {
  const words flags = remote_life + through("space");
  run_for_json(flags + words{"--steps=3"} + saving());
  run_for_json(flags + words{"--steps=9", "--out", out.path(), "--overwrite"});
  check_refused(flags + words{"--steps=5"} + resuming(), {out.path(), "already exists"});
  check_same_files(output_in(out), unbroken_output(remote_life + words{"--steps=9"}));
}

TEST_CASE_FIXTURE(remote_run, "rows that are on their way when a job ends are saved") {
  // All that follows the gathering is held back until the space has gone.
  process job(words{THRONG_RUNNER} + remote_life +
              words{"--steps=1000000000", "--out", out.path()} +
              through("space | { sed -u '/throng g/q'; tac | tac; }"));
  std::string rows;
  REQUIRE(eventually([&] {
    for (const std::string& name : remote_tmp.names())
      rows = remote_tmp.read(name + "/out/series.csv");
    return rows.find("\n6,") != rows.npos;
  }));
  job.send(SIGTERM);
  CHECK(job.wait().status == 128 + SIGTERM);
  CHECK(out.read("series.csv").starts_with(rows.substr(0, rows.find("\n6,"))));
}

TEST_CASE_FIXTURE(remote_run, "a space 0 that cannot take the folders is named, and not awaited") {
  saved.write("000001-step-1.checkpoint", std::string(4 << 20, 'x'));
  const words command = remote_life + words{"--resume", saved.path()};
  check_failed(run_throng(command + through("TMPDIR=$TMPDIR/none; space")), 1,
               {"space 0 (far)", "TMPDIR: No such file"});
  check_failed(run_throng(command + through("sleep 20 | space") + words{"--join-deadline=1"}), 1,
               {"space 0 (far) took nothing"});
}

}  // namespace
}  // namespace throng::cli::test
