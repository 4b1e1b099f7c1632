#include <set>

#include "test/cli/sweep/fixtures.hpp"
#include "test/hosts/fixtures.hpp"

namespace throng::cli::test {
namespace {

TEST_SUITE("sweep" * doctest::skip()) {
  TEST_CASE_FIXTURE(on_hosts, "hosts share a sweep, and take over from one that is cut off") {
    const words naps = nap_sweep + words{"--steps=1", "--replicates=60"};
    const swept sweep(naps + flags(all_three) +
                      words{"--nap=0.1", "--jobs=1", "--peer-deadline=0.5"});
    process running(sweep.command);
    const auto hosts_with_runs = [&] {
      const words hosts = column_of(table_in(sweep.out.path("timings.csv")), "host");
      return std::set(hosts.begin(), hosts.end()).size();
    };
    REQUIRE(eventually([&] { return sweep.out.names().contains("runs.csv"); }));
    const cut_link cut("", "");
    CHECK(running.wait().status == 0);
    CHECK(hosts_with_runs() >= 2);
    CHECK(sweep.rows() == swept(naps).rows_after({"--nap=0"}));
  }
}

}  // namespace
}  // namespace throng::cli::test
