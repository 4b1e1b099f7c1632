#include "throng/cli/launch/host_file.hpp"

#include <doctest/doctest.h>

#include "fixtures.hpp"
#include "throng/support/errors.hpp"

namespace throng::cli::test {
namespace {

words hosts_in(std::string_view text) {
  const scratch_folder folder;
  return read_host_file(folder.write("hosts", text));
}

TEST_CASE("a host file is read as people save it") {
  CHECK(hosts_in("\xEF\xBB\xBF# rack 1\r\n\r\n  a  # fast\r\nme@b.example\r\na") ==
        words{"a", "me@b.example", "a"});
  CHECK(hosts_in("a slots=2 max_slots=8\nfd00::1\tSlots = 1\n") == words{"a", "a", "fd00::1"});
  CHECK(read_host_file(THRONG_SOURCE_DIR "/config/cluster/hosts").size() == 4);
}

TEST_CASE("a line that is not one host names its number") {
  for (const std::string line : {"-v", "me@-v", "a;b", "$a", "me@", "a b", "a:4", "a slots=0",
                                 "a slots=2x", "a slots=1024"}) {
    CAPTURE(line);
    CHECK_THROWS_WITH_AS(hosts_in("a\n" + line), doctest::Contains("hosts:2: "), input_error);
  }
  CHECK_THROWS_WITH_AS(hosts_in("# none\n"), doctest::Contains("no host"), input_error);
}

}  // namespace
}  // namespace throng::cli::test
