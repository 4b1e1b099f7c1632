#include "throng/cli/system/failure.hpp"

#include <stdexcept>
#include <vector>

#include <doctest/doctest.h>

#include "test/spaces/in_spaces.hpp"
#include "throng/engine/model.hpp"

namespace throng::cli::test {
namespace {

/// What each of three spaces makes of it when the last does `mishap` in step 2.
std::vector<failure> failures_after(void (*mishap)(network&)) {
  return throng::test::in_spaces(3, {.threads = 1}, [=](const settings& mine) {
    const auto build = [&](model& m) {
      m.each_step([&] {
        if (m.now() == 2 && mine.links->rank() == 2) mishap(*mine.links);
      });
    };
    try {
      simulation{build, mine}.do_all(5);
    } catch (...) {
      return current_failure();
    }
    return failure{done, ""};
  });
}

TEST_CASE("a failure is a symptom if a space is lost, whatever its words") {
  for (const failure& fault : failures_after([](network& links) { links.drop(1); })) {
    CHECK(fault.status == run_failed);
    CHECK_MESSAGE(fault.is_symptom, fault.cause);
  }
  for (const failure& fault :
       failures_after([](network&) { throw std::runtime_error("a sheep is lost"); })) {
    CHECK(fault.cause.ends_with("a sheep is lost"));
    CHECK_FALSE(fault.is_symptom);
  }
}

}  // namespace
}  // namespace throng::cli::test
