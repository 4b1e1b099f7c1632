#include "throng/io/life_rule.hpp"

#include <string>
#include <utility>

#include <doctest/doctest.h>

#include "throng/support/errors.hpp"

namespace throng {

TEST_CASE("the default rule is Conway's") {
  for (unsigned neighbors = 0; neighbors <= 8; ++neighbors) {
    CHECK(life_rule{}.lives(false, neighbors) == (neighbors == 3));
    CHECK(life_rule{}.lives(true, neighbors) == (neighbors == 2 || neighbors == 3));
  }
  static_assert(!life_rule{}.lives(true, 1000), "an impossible count is still defined");
}

TEST_CASE("the form for vectors reads each bit of the table as the plain one does") {
  for (unsigned bit = 0; bit != 18; ++bit) {
    for (unsigned asked = 0; asked != 18; ++asked) {
      const auto alive = static_cast<std::uint8_t>(asked / 9);
      const auto living = static_cast<std::uint8_t>(asked % 9);
      CHECK(life_rule{1U << bit}.next_of(alive, living) == (asked == bit ? 1 : 0));
      CHECK(life_rule{~(1U << bit)}.next_of(alive, living) == (asked == bit ? 0 : 1));
    }
  }
}

TEST_CASE("a rule is read in every spelling") {
  for (const std::string text : {"B3/S23", "b3/s23", "B3S23", "S23/B3", "s23b3", "23/3", "B3/23",
                                 " B3 / S32 ", "Life", "CONWAY"}) {
    CAPTURE(text);
    CHECK(life_rule::parse(text) == life_rule{});
  }
  CHECK(life_rule::parse("HighLife").text() == "B36/S23");
  CHECK(life_rule::parse("/2").text() == "B2/S");
  CHECK(life_rule::parse("B2S").text() == "B2/S");
  CHECK(life_rule::parse("8/").text() == "B/S8");
  CHECK(life_rule::parse("B0/S").lives(false, 0));
}

TEST_CASE("a rule's text reads back as the rule") {
  for (std::uint32_t table = 0; table < 1U << 18U; table += 73) {
    REQUIRE(life_rule::parse(life_rule{table}.text()).table == table);
  }
}

TEST_CASE("a refused rule names the cause") {
  for (const auto& refusal : {std::pair{"345/2/4", "Generations"},
                              {"B2/S/C3", "Generations"},
                              {"B2-a/S12", "Hensel"},
                              {"B3/S2ek3", "Hensel"},
                              {"B2/S34H", "hexagonal"},
                              {"B2/S013V", "von Neumann"},
                              {"B39/S23", "at most 8"},
                              {"B3/S23:T8,8", "--size"},
                              {"Seeds", "expected B3/S23"},
                              {"B3/B2", "expected B3/S23"},
                              {"23", "expected B3/S23"},
                              {"", "expected B3/S23"}}) {
    CHECK_THROWS_WITH_AS(life_rule::parse(refusal.first), doctest::Contains(refusal.second),
                         input_error);
  }
}

}  // namespace throng
