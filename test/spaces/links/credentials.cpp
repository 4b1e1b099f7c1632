#include <fstream>

#include "test/spaces/links/loopback.hpp"

namespace throng::test::links {
namespace {

namespace fs = std::filesystem;

TEST_CASE("credentials are saved for their owner alone, and never overwritten") {
  const scratch_folder folder;
  const credentials keys = credentials::make();
  keys.save(folder.path);
  CHECK(fs::status(folder.path).permissions() == fs::perms::owner_all);
  CHECK(fs::status(folder.path / "key.pem").permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));

  CHECK_THROWS_WITH_AS(credentials::make().save(folder.path), Contains("never overwritten"),
                       input_error);
  const credentials loaded = credentials::load(folder.path);
  CHECK(loaded.authority == keys.authority);
  CHECK(loaded.certificate == keys.certificate);
  CHECK(loaded.key == keys.key);
}

TEST_CASE("a missing or damaged file of credentials is named") {
  const scratch_folder folder;
  credentials::make().save(folder.path);
  std::ofstream{folder.path / "certificate.pem"} << "not PEM";
  CHECK_THROWS_WITH_AS(credentials::load(folder.path), Contains("the certificate is not a PEM"),
                       input_error);
  fs::remove(folder.path / "key.pem");
  CHECK_THROWS_WITH_AS(credentials::load(folder.path), Contains("key.pem"), input_error);
}

TEST_CASE("TLS does not start without credentials that belong together") {
  job wanted = job_of(2, transport_kind::tls);
  wanted.rank = 0;
  const char* flaw = "";
  SUBCASE("none") {
    wanted.keys = {};
    flaw = "the authority is not a PEM certificate";
  }
  SUBCASE("another job's key") {
    wanted.keys.key = credentials::make().key;
    flaw = "the key is not the certificate's";
  }
  SUBCASE("another job's authority") {
    wanted.keys.authority = credentials::make().authority;
    flaw = "the authority does not vouch for the certificate";
  }
  CHECK_THROWS_WITH_AS(join(wanted), Contains(flaw), input_error);
}

}  // namespace
}  // namespace throng::test::links
