#include <csignal>
#include <cstdint>
#include <filesystem>
#include <string>

#include <doctest/doctest.h>
#include <sys/resource.h>

#include "test/spaces/checkpoints/fair.hpp"
#include "test/spaces/checkpoints/legs.hpp"
#include "test/support/scratch_folder.hpp"
#include "throng/cli/system/signals.hpp"

namespace throng::test {
namespace {

constexpr std::string_view older_name = "000001-step-2.checkpoint";
constexpr std::string_view newer_name = "000002-step-4.checkpoint";

struct two_checkpoints {
  two_checkpoints() {
    for (int nth = 0; nth != 2; ++nth) {
      run.do_all(2);
      run.write_checkpoint(folder.path());
    }
  }

  checkpoint_info resume() const {
    checkpoint_info heard;
    const simulation resumed{
        fair, {.resume = folder.path(), .on_resume = [&](auto& info) { heard = info; }}};
    return heard;
  }

  scratch_folder folder;
  simulation run{fair};
};

TEST_CASE_FIXTURE(two_checkpoints,
                  "damage anywhere in the newest is named, and it is passed over") {
  const std::string whole = folder.read(newer_name);
  const auto check_passed_over = [&](const std::string& bytes) {
    folder.write(newer_name, bytes);
    const checkpoint_info heard = resume();
    REQUIRE(heard.step == 2);
    REQUIRE(heard.passed_over.size() == 1);
    REQUIRE(heard.passed_over[0].starts_with(folder.path(newer_name) + " is damaged: "));
  };
  for (std::size_t at = 0; at < whole.size(); at += at < 64 || at + 64 > whole.size() ? 1 : 61) {
    CAPTURE(at);
    std::string flipped = whole;
    flipped[at] ^= static_cast<char>(1 << at % 8);
    check_passed_over(flipped);
    check_passed_over(whole.substr(0, at));
  }
  check_passed_over(whole + '\0');

  folder.write(older_name, "");
  CHECK_THROWS_WITH_AS(resume(), doctest::Contains("holds no whole checkpoint"), input_error);
  CHECK(folder.names().size() == 2);
}

TEST_CASE_FIXTURE(two_checkpoints, "a run that goes on from the older keeps it until it has two") {
  folder.write(newer_name, "rubbish");
  run_leg(fair, {.resume = folder.path()}, {3, folder.path()});
  CHECK(folder.names().contains(std::string{older_name}));
  CHECK(resume().step == 3);
}

TEST_CASE_FIXTURE(two_checkpoints, "what a crash left half written is in nobody's way") {
  folder.write(".partial-checkpoint", std::string(100'000, 'x'));
  CHECK(resume().passed_over.empty());
  run.write_checkpoint(folder.path());
  CHECK(resume().passed_over.empty());
  CHECK(folder.names().size() == 2);
}

/// While it lives, a write fails where it would make a file longer than this.
class file_size_limit {
public:
  explicit file_size_limit(rlim_t bytes) {
    ::getrlimit(RLIMIT_FSIZE, &former_);
    const rlimit lower{bytes, former_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &lower);
  }
  ~file_size_limit() { ::setrlimit(RLIMIT_FSIZE, &former_); }

private:
  cli::scoped_handler survive_{SIGXFSZ, SIG_IGN};
  rlimit former_ = {};
};

TEST_CASE_FIXTURE(two_checkpoints,
                  "a write that fails is named in every space, and costs nothing") {
  const auto before = folder.names();
  const auto endings = in_spaces(2, {.resume = folder.path()}, [&](settings mine) {
    simulation resumed{fair, mine};
    std::optional<file_size_limit> full;
    if (mine.links->rank() == 0) full.emplace(2000);
    const auto text = complaint<run_error>([&] { resumed.write_checkpoint(mine.resume); });
    full.reset();
    resumed.do_all(3);
    return std::pair{text, resumed.digest()};
  });
  run.do_all(3);
  for (const auto& [text, digest] : endings) {
    CHECK(text == doctest::Contains("File too large"));
    CHECK(digest == run.digest());
  }
  CHECK(folder.names() == before);
  CHECK(resume().step == 4);
}

TEST_CASE("checkpoints need the step clock, a folder that holds one, and a step that is over") {
  const scratch_folder folder;
  const auto empty = [](model&) {};
  CHECK_THROWS_WITH_AS(
      simulation(empty, {.clock = clock_kind::real}).write_checkpoint(folder.path()),
      doctest::Contains("need the step clock"), input_error);
  CHECK_THROWS_WITH_AS(simulation(empty, {.clock = clock_kind::real, .resume = folder.path()}),
                       doctest::Contains("need the step clock"), input_error);
  CHECK_THROWS_WITH_AS(run_leg(empty, {.resume = folder.path()}, {.spaces = 2}),
                       doctest::Contains("holds no checkpoint"), input_error);

  simulation run{[&](model& m) { m.each_step([&] { run.write_checkpoint(folder.path()); }); }};
  CHECK_THROWS_WITH_AS(run.do_all(1), doctest::Contains("between steps"), input_error);
  CHECK(folder.names().empty());
}

}  // namespace
}  // namespace throng::test
