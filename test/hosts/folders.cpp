// Run by `with-hosts 3`.

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "test/hosts/fixtures.hpp"

namespace throng::cli::test {
namespace {

/// A launcher works on `disk`, and at the same path the hosts see the empty `elsewhere`.
struct without_shared_disk : on_hosts {
  ~without_shared_disk() { CHECK(elsewhere.names().empty()); }

  words launcher(const words& run, std::string_view hosts = "host1\nhost2\n") const {
    const std::string script = R"(mount --rbind "$0" "$1" && cd "$1" && shift && exec "$@")";
    return words{"unshare", "--mount", "sh", "-c", script, disk.path(), elsewhere.path()} + run +
           flags(hosts);
  }

  /// Checks `results` against those of one unbroken process.
  void check_results(const words& run) const {
    const scratch_folder unbroken;
    REQUIRE(process(run + words{"--out", unbroken.path()}).wait().status == 0);
    const std::filesystem::directory_iterator results(disk.path("results"));
    CHECK(std::distance(results, {}) == std::ssize(unbroken.names()) + 1);  // Its identity.
    for (const std::string& name : unbroken.names()) {
      if (name != "manifest.json") CHECK(disk.read("results/" + name) == unbroken.read(name));
    }
  }

  bool has_checkpoint() const {
    return std::filesystem::exists(disk.path("saved/000001-step-500.checkpoint"));
  }

  scratch_folder disk;
  scratch_folder elsewhere;
};

const words filmed_life{THRONG_RUNNER, "run", "life-places", "--size=300x260", "--frame-every=400"};
const words into_folders{"--out=results", "--checkpoint=saved", "--checkpoint-every=500"};

TEST_SUITE("folders" * doctest::skip()) {
  TEST_CASE_FIXTURE(without_shared_disk, "a job writes and resumes on the launcher's machine") {
    const words run = filmed_life + into_folders;
    CHECK(process(launcher(run + words{"--steps=3"})).wait().status == 0);
    CHECK(process(launcher(run + words{"--steps=7", "--resume=./saved"})).wait().status == 0);
    check_results(filmed_life + words{"--steps=7"});
  }

  TEST_CASE_FIXTURE(without_shared_disk, "another run's files give way only to --overwrite") {
    const words run = filmed_life + words{"--steps=2"};
    REQUIRE(process(launcher(filmed_life + into_folders + words{"--steps=5"})).wait().status == 0);
    check_failed(process(launcher(run + words{"--out=new", "--checkpoint=saved"})).wait(), 2,
                 {": saved already holds checkpoints"});
    std::filesystem::remove(disk.path("results/manifest.json"));
    check_failed(process(launcher(run + words{"--out=results"})).wait(), 2,
                 {": results/", "already exists"});
    CHECK(process(launcher(run + into_folders + words{"--overwrite"})).wait().status == 0);
    check_results(run);
  }

  TEST_CASE_FIXTURE(without_shared_disk, "a signal leaves a checkpoint with the launcher") {
    process job(launcher(filmed_life + words{"--steps=1000000000", "--checkpoint=.", "--out=."}));
    REQUIRE(eventually([&] { return disk.names().contains("series.csv"); }));
    job.send(SIGTERM);
    check_failed(job.wait(), 75, {"to go on, run: ", "--hosts", "--resume .\n"});
    CHECK(std::ranges::any_of(disk.names(), [](auto& name) { return name.ends_with("point"); }));
  }

  TEST_CASE_FIXTURE(without_shared_disk, "the host of space 0 takes nothing with it") {
    const words run = filmed_life + words{"--steps=3000"};
    process job(launcher(run + into_folders + words{"--peer-deadline=1"}, "host3\nhost1\n"));
    REQUIRE(eventually([&] { return has_checkpoint(); }));
    const cut_link cut("", "");
    const process_result result = job.wait();
    CHECK(result.status == 0);
    check_mentions(result.err, {"host3", "rolling back to the last checkpoint"});
    check_results(run);
  }

  TEST_CASE_FIXTURE(without_shared_disk, "a space 0 that is cut off in mid-file does not linger") {
    const scratch_folder marker;
    const words flags{"--steps=1000000000", "--snapshot-every=1", "--out=.",
                      "--peer-deadline=1",  "--spill-dir",        marker.path()};
    process job(launcher(filmed_life + flags, "host3\nhost1\n"));
    REQUIRE(eventually([&] { return disk.names().contains("square-000000.csv"); }));
    const cut_link cut("tcp dport 22", "tcp sport 22");
    CHECK(job.wait().status == 1);
    CHECK(eventually([&] { return processes_that_name(marker).empty(); }));
  }
}

}  // namespace
}  // namespace throng::cli::test
