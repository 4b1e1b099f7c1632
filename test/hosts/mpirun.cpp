// Run by `with-hosts 3`.

#include <cstdlib>

#include <doctest/doctest.h>

#include "test/cli/job_fixtures.hpp"

namespace throng::cli::test {
namespace {

process_result mpirun(const words& placement, const words& flags) {
  const char* ssh = std::getenv("HOSTS_SSH");
  REQUIRE(ssh != nullptr);
  return process(words{"mpirun", "--allow-run-as-root", "--oversubscribe"} +
                 words{"--mca", "plm_rsh_agent", ssh} + placement + words{THRONG_RUNNER} +
                 small_life + flags)
      .wait();
}

TEST_SUITE("mpirun" * doctest::skip()) {
  TEST_CASE("the digest is that of one space, and the job's folder is left empty") {
    const scratch_folder folder;
    const words flags{"--job-dir", folder.path(), "--json"};
    check_small_life(mpirun({"-n", "3"}, flags), 3);
    check_small_life(mpirun({"-n", "4", "--host", "host1,host2:2,host3"}, flags), 4);
    CHECK(folder.names().empty());
  }

  TEST_CASE("a bad parameter is told once") {
    const scratch_folder folder;
    const process_result result = mpirun({"-n", "3"}, {"--job-dir", folder.path(), "--density=7"});
    CHECK(result.status == 2);
    check_mentions(result.err, {"--density"});
    CHECK(result.err.find("--density") == result.err.rfind("--density"));
  }
}

}  // namespace
}  // namespace throng::cli::test
