#include "throng/cli/output/mirror.hpp"

#include <vector>

#include <doctest/doctest.h>

#include "test/cli/fixtures.hpp"
#include "throng/cli/launch/notice.hpp"
#include "throng/cli/output/custodian.hpp"

namespace throng::cli::test {
namespace {

/// A mirror of `out`, joined to its custodian without ssh.
struct mirrored_folder {
  mirrored_folder() {
    std::vector<file_change> handover;
    keeper.hand_over("", [&](const file_change& change) { handover.push_back(change); });
    std::size_t next = 0;
    folders.fill(
        asked, [&] { return handover.at(next++); },
        [this](const file_change& change) { keeper.apply(change); });
  }

  std::filesystem::path local(const char* name) const {
    return folders.stand_in(out.path()) / name;
  }

  scratch_folder out;
  request asked = make_request({{"out", out.path(), "--out"}});
  custodian keeper{asked};
  mirror folders;
};

TEST_CASE_FIXTURE(mirrored_folder, "an output that is a link is sent, and its target is unharmed") {
  const scratch_folder inputs;
  std::filesystem::create_symlink(inputs.write("map", "precious"), local("soft"));
  std::filesystem::create_hard_link(inputs.path("map"), local("hard"));
  folders.settle();
  CHECK(out.read("soft") == "precious");
  CHECK(out.read("hard") == "precious");
  CHECK(inputs.read("map") == "precious");
}

TEST_CASE_FIXTURE(mirrored_folder, "an output that is a folder is not dropped in silence") {
  std::filesystem::create_directory(local("tiles"));
  CHECK_THROWS_WITH(folders.settle(), doctest::Contains("tiles is not a file"));
}

TEST_CASE("a notice that is cut short is not taken for the model's output") {
  const std::vector<passage> passages = split_notices("hello\n\036throng m 0 1 0 0;c2Vy");
  REQUIRE(passages.size() == 1);
  CHECK(passages[0].printed == "hello\n");
  CHECK_FALSE(passages[0].told);
}

}  // namespace
}  // namespace throng::cli::test
