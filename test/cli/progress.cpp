#include "throng/cli/output/progress.hpp"

#include <doctest/doctest.h>

namespace throng::cli {

TEST_CASE("the progress line estimates only what it can") {
  CHECK(progress_line(25, 100, 10) == "[======                  ] step 25 of 100, 30 s left");
  CHECK(progress_line(0, 100, 10) == "[                        ] step 0 of 100");
  CHECK(progress_line(25, std::nullopt, 600) == "step 25, 10 min so far");
}

}  // namespace throng::cli
