// Jobs whose processes something else starts: a person, or a batch system.

#include <chrono>
#include <thread>

#include <doctest/doctest.h>

#include "job_fixtures.hpp"

namespace throng::cli::test {
namespace {

namespace fs = std::filesystem;

const words life = words{THRONG_RUNNER} + small_life + words{"--json"};
const words as_first{"--rank", "0", "--spaces", "2"};

/// The flags with which the spaces of a new job meet.
words meeting(const scratch_folder& folder, const std::string& endpoint = free_endpoint()) {
  REQUIRE(run_throng({"credentials", folder.path("keys")}).status == 0);
  return {"--coordinator", endpoint, "--credentials", folder.path("keys")};
}

void give_a_head_start() { std::this_thread::sleep_for(std::chrono::milliseconds{300}); }

void check_silent_success(const process_result& result) {
  CHECK_MESSAGE(result.status == 0, result.err);
  CHECK(result.out.empty());
}

TEST_CASE("by hand, either process may start first, and with its own threads") {
  const scratch_folder folder;
  const words other = life + meeting(folder);
  const words first = other + as_first + words{"--threads", "3"};
  for (const bool first_leads : {true, false}) {
    process early(first_leads ? first : other);
    give_a_head_start();
    process late(first_leads ? other : first);
    check_small_life((first_leads ? early : late).wait(), 2);
    check_silent_success((first_leads ? late : early).wait());
  }
}

TEST_CASE("the sample configurations make a job") {
  const scratch_folder folder;
  const words flags = life + meeting(folder) + words{"--config"};
  process first(flags + words{THRONG_SOURCE_DIR "/config/cluster/coordinator.toml"});
  process second(flags + words{THRONG_SOURCE_DIR "/config/cluster/member.toml"});
  check_silent_success(
      process(flags + words{THRONG_SOURCE_DIR "/config/cluster/member.toml"}).wait());
  check_small_life(first.wait(), 3);
}

TEST_CASE("a process that differs is turned away, and the job goes on gathering") {
  const scratch_folder folder, strangers;
  const std::string endpoint = free_endpoint();
  const words place = meeting(folder, endpoint);
  process first(life + place + as_first);
  check_refused(small_life + place + words{"--seed", "1"}, {"turned this process away", "--seed"});
  check_refused(small_life + place + words{"--density", "0.1"}, {"--density", "0.1"});
  check_refused(small_life + place + words{"--verify"}, {"--verify"});
  check_refused(words{"run", "ring"} + place, {"model", "ring", "life"});
  check_refused(small_life + meeting(strangers, endpoint), {"credentials"});
  check_silent_success(process(life + place).wait());
  const process_result result = first.wait();
  check_small_life(result, 2);
  check_mentions(result.err, {"turned away", "--seed"});
}

TEST_CASE("another input file or another binary is turned away") {
  const scratch_folder here, there;
  here.write("a.rle", "x = 3, y = 1\n3o!\n");
  there.write("a.rle", "x = 3, y = 1\n2o!\n");
  const words flags = words{"--pattern", "a.rle"} + meeting(here);
  const process first(words{"env", "-C", here.path()} + life + flags + as_first);
  check_failed(process(words{"env", "-C", there.path()} + life + flags).wait(), 2,
               {"file in --pattern"});
  fs::create_symlink(THRONG_NAPPER, there.path("life"));
  check_mentions(process(words{there.path("life")} + flags).wait().err, {"build id"});
}

TEST_CASE("credentials are never overwritten, and a job that does not gather gives up") {
  const scratch_folder folder;
  const words place = meeting(folder) + words{"--join-deadline", "0.2"};
  check_refused({"credentials", folder.path("keys")}, {"exists already"});
  check_refused({"credentials"}, {"one folder"});
  check_failed(process(life + place + as_first).wait(), 1, {"space 1"});
  check_failed(process(life + place).wait(), 1, {"127.0.0.1"});
}

words task(const std::string& rank, const std::string& size, const std::string& folder) {
  return words{"env", "-i", rank, size} + life + words{"--job-dir", folder, "--listen=127.0.0.1"};
}

TEST_CASE("tasks meet in a job's folder, past what a crashed job left there") {
  for (const auto& [rank, size] : {std::pair<std::string, std::string>{"PMI_RANK=", "PMI_SIZE=2"},
                                   {"SLURM_PROCID=", "SLURM_NTASKS=2"}}) {
    const scratch_folder folder;
    {
      const process crashed(task(rank + "0", size, folder.path()));
      REQUIRE(eventually([&] {
        return !folder.names().empty() && folder.names().begin()->ends_with(".invitation");
      }));
      CHECK(fs::status(folder.path(*folder.names().begin())).permissions() ==
            (fs::perms::owner_read | fs::perms::owner_write));
    }
    process second(task(rank + "1", size, folder.path()));
    give_a_head_start();
    check_small_life(process(task(rank + "0", size, folder.path())).wait(), 2);
    check_silent_success(second.wait());
    CHECK(folder.names().empty());
  }
}

TEST_CASE("the first of several tasks that lack a job's folder says so") {
  const auto errors_with = [](const words& variables) {
    const process_result result =
        process(words{"env"} + variables + words{THRONG_RUNNER} + small_life).wait();
    CHECK(result.status == 0);
    return result.err;
  };
  check_mentions(errors_with({"OMPI_COMM_WORLD_RANK=0", "OMPI_COMM_WORLD_SIZE=2"}),
                 {"add --job-dir DIR"});
  CHECK(errors_with({"OMPI_COMM_WORLD_RANK=1", "OMPI_COMM_WORLD_SIZE=2"}).empty());
  CHECK(errors_with({"PMI_RANK=0", "PMI_SIZE=1"}).empty());
  // The script of a job, outside srun.
  CHECK(errors_with({"SLURM_PROCID=0", "SLURM_NTASKS=2"}).empty());
}

TEST_CASE("a job's folder needs a batch system, and must be private") {
  const scratch_folder folder;
  check_failed(process(task("A=0", "B=2", folder.path())).wait(), 2, {"mpirun"});
  check_failed(process(task("PMI_RANK=2", "PMI_SIZE=2", folder.path())).wait(), 2, {"PMI_RANK"});
  fs::permissions(folder.path(), fs::perms::all);
  check_failed(process(task("PMI_RANK=0", "PMI_SIZE=2", folder.path())).wait(), 2, {"others can"});
}

}  // namespace
}  // namespace throng::cli::test
