#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "test/reference/corners.hpp"
#include "test/reference/interpreter/interpreter.hpp"
#include "test/reference/journey.hpp"

namespace throng::test::reference {
namespace {

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
  const char* given = std::getenv(name);
  return given == nullptr ? otherwise : std::stoull(given);
}

std::string text(const totals& sums) {
  return fmt::format("actors {}, messages {}, dead_letters {}, waiting {}, failures {}",
                     sums.actors, sums.messages, sums.dead_letters, sums.waiting, sums.failures);
}

void require_same(const diary& engine, const diary& rules) {
  const std::string difference = first_difference(engine, rules);
  REQUIRE_MESSAGE(difference.empty(), difference);
}

using coverage = std::map<std::string, std::uint64_t>;

void check_program(const program& code, coverage& reached) {
  // The rules do not give the ranks that `shuffled` draws, so only the layouts can be compared.
  const std::string scheduler = code.seed % 10 == 9 ? "shuffled" : "fifo";
  diary first;
  const standing end = simulate(
      {&code, &first}, {.seed = code.seed, .threads = 1, .scheduler = scheduler}, code.last_step());

  if (scheduler == "fifo") {
    diary expected;
    const interpretation rules = interpret({&code, &expected}, first);
    CAPTURE(rules.objection);
    require_same(first, expected);
    REQUIRE(rules.objection.empty());
    REQUIRE(text(end.totals) == text(rules.totals));
  }

  const journey spread{code, scheduler};
  CAPTURE(spread.route);
  require_same(spread.book, first);
  REQUIRE(text(spread.end.totals) == text(end.totals));
  REQUIRE(spread.end.digest == end.digest);

  for (const auto& [corner, yes] : corners_reached(code, first, end.totals)) reached[corner] += yes;
  for (const auto& [sight, yes] : spread.sights) reached[sight] += yes;
}

}  // namespace

TEST_CASE(
    "random programs run as the rules say, on any layout, under caps and through checkpoints") {
  const std::uint64_t first = from_environment("THRONG_REFERENCE_SEED", 0);
  const std::uint64_t programs = from_environment("THRONG_REFERENCE_PROGRAMS", 200);
  coverage reached;
  for (std::uint64_t seed = first; seed != first + programs; ++seed) {
    CAPTURE(seed);
    check_program(program{seed}, reached);
  }
  for (const auto& corner : reached) {
    CHECK_MESSAGE(corner.second >= programs / 50, "too few programs reach: ", corner.first);
  }
}

}  // namespace throng::test::reference
