#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include <doctest/doctest.h>

#include "test/support/seeded_property.hpp"
#include "throng/actors/message.hpp"
#include "throng/patterns/comparisons.hpp"
#include "throng/patterns/regex.hpp"

namespace throng {
namespace {

using namespace std::string_literals;

struct shape {
  int size = 0;
};

struct square : shape {};

struct drawing {
  std::string title;
  shape frame;
  std::vector<shape> parts;
};

struct critic {
  int least = 0;
  std::set<int> favorites;
};

struct is_multiple_of : constraint {
  int factor = 1;
  bool operator()(int value) const { return value % factor == 0; }
};

TEST_CASE("IsEqual, IsDifferent, IsHigher and IsLower") {
  for (const int value : {4, 5, 6}) {
    CHECK(meets(is_equal(5), value) == (value == 5));
    CHECK(meets(is_different(5), value) == (value != 5));
    CHECK(meets(is_higher(5), value) == (value == 6));
    CHECK(meets(is_lower(5), value) == (value == 4));
  }
  CHECK(meets(is_equal("uk"), "uk"s));
  CHECK(meets(is_higher("apple"), "pear"s));
  CHECK(meets(is_lower(0.5), 0));
  CHECK(meets(is_lower(1U), -1));
  CHECK(meets(is_different(std::numeric_limits<unsigned>::max()), -1));
  const double nan = std::numeric_limits<double>::quiet_NaN();
  CHECK_FALSE(meets(is_lower(0.0) || is_equal(0.0) || is_higher(0.0), nan));
}

TEST_CASE("IsOneOf takes values and collections") {
  for (int value = 0; value != 7; ++value) {
    CHECK(meets(is_one_of(1, std::vector{2, 3}, std::set{5}), value) ==
          (value == 1 || value == 2 || value == 3 || value == 5));
  }
  CHECK_FALSE(meets(is_one_of(std::vector<int>{}), 0));
  CHECK(meets(is_one_of("uk", "ch"), "ch"s));
  CHECK_FALSE(meets(is_one_of("uk"s), "u"s));
}

TEST_CASE("IsOneOf compares by value in every kind of collection") {
  constexpr unsigned most = std::numeric_limits<unsigned>::max();
  CHECK_FALSE(meets(is_one_of(most), -1));
  CHECK_FALSE(meets(is_one_of(std::vector{most}), -1));
  CHECK_FALSE(meets(is_one_of(std::set{most}), -1));
}

TEST_CASE("an empty optional is neither lower nor higher than anything") {
  CHECK_FALSE(meets(is_lower(5), std::optional<int>{}));
  CHECK_FALSE(meets(is_higher(5), std::optional<int>{}));
  CHECK(meets(is_lower(5), std::optional{4}));
}

TEST_CASE("IsNull") {
  using choice = std::variant<std::monostate, int>;
  CHECK(meets(is_null(), address{}));
  CHECK(meets(is_null(), message_id{}));
  CHECK(meets(is_null(), std::optional<int>{}));
  CHECK(meets(is_null(), choice{}));
  CHECK_FALSE(meets(is_null(), address{1}));
  CHECK_FALSE(meets(is_null(), message_id{0, 1}));
  CHECK_FALSE(meets(is_null(), std::optional{false}));
  CHECK_FALSE(meets(is_null(), choice{0}));
}

TEST_CASE("IsInstance") {
  using choice = std::variant<int, square>;
  CHECK(meets(is_instance<shape>(), square{}));
  CHECK(meets(is_instance<shape>(), choice{square{}}));
  CHECK(meets(is_instance<int>(), choice{1}));
  CHECK(meets(is_instance<shape>(), std::optional{square{}}));
  CHECK_FALSE(meets(is_instance<square>(), shape{}));
  CHECK_FALSE(meets(is_instance<shape>(), choice{1}));
  CHECK_FALSE(meets(is_instance<shape>(), std::optional<square>{}));
}

TEST_CASE("And, Or and Not, which stop at the first verdict") {
  for (const int a : {0, 1}) {
    CHECK(meets(!is_equal(a), 1) == (a == 0));
    for (const int b : {0, 1}) {
      CHECK(meets(is_equal(a) && is_equal(b), 1) == (a + b == 2));
      CHECK(meets(pattern(is_equal(a), is_equal(b)), 1) == (a + b == 2));
      CHECK(meets(is_equal(a) || is_equal(b), 1) == (a + b != 0));
    }
  }
  CHECK(meets(pattern(), 1));
  const auto positive = satisfies([](const std::optional<int>& x) { return x.value() > 0; });
  CHECK_FALSE(meets(!is_null() && positive, std::optional<int>{}));
  CHECK(meets(is_null() || positive, std::optional<int>{}));
}

TEST_CASE("All and Some") {
  CHECK(meets(all(is_higher(0)), std::vector{1, 2}));
  CHECK(meets(all(is_higher(0)), std::vector<int>{}));
  CHECK(meets(some(is_higher(0)), std::set{0, 1}));
  CHECK(meets(all(some(is_equal('a'))), std::vector{"ab"s, "ba"s}));
  CHECK_FALSE(meets(all(is_higher(0)), std::vector{1, 0}));
  CHECK_FALSE(meets(some(is_higher(0)), std::set{-1, 0}));
  CHECK_FALSE(meets(some(is_higher(0)), std::vector<int>{}));
}

TEST_CASE("Matches applies a pattern to nested fields") {
  const auto large = pattern(where(&shape::size, is_higher(5), is_lower(9)));
  const auto rule =
      pattern(where(&drawing::title, matches(regex("no\\. \\d+"))),
              where(&drawing::frame, matches(large)), where(&drawing::parts, some(matches(large))));
  CHECK(meets(rule, drawing{"no. 12", {6}, {{1}, {8}}}));
  CHECK_FALSE(meets(rule, drawing{"no. x", {6}, {{1}, {8}}}));
  CHECK_FALSE(meets(rule, drawing{"no. 12", {5}, {{1}, {8}}}));
  CHECK_FALSE(meets(rule, drawing{"no. 12", {6}, {{1}, {9}}}));
  CHECK(meets(large, square{{7}}));
}

TEST_CASE("a regular expression matches the whole of a string, or of a number as it prints") {
  CHECK(meets(regex("eu-.*"), "eu-fr"s));
  CHECK(meets(regex("a|ab"), "ab"s));
  CHECK(meets(regex("caf."), "café"s));
  CHECK(meets(regex(""), ""s));
  CHECK_FALSE(meets(regex("eu"), "eu-fr"s));
  CHECK_FALSE(meets(regex("fr"), "eu-fr"s));
  CHECK_FALSE(meets(regex("(a*)*b"), std::string(10'000, 'a')));
  CHECK(meets(regex("-4\\d"), -42));
  CHECK(meets(regex("18446744073709551615"), std::numeric_limits<std::uint64_t>::max()));
  CHECK(meets(regex("65"), std::uint8_t{65}));
  CHECK(meets(regex("A"), 'A'));
  CHECK(meets(regex("0\\.1"), 0.1F));
  CHECK(meets(regex("true"), true));
  CHECK_THROWS_WITH_AS(regex("(a"), doctest::Contains("'(a'"), std::invalid_argument);
}

TEST_CASE("a constraint of one's own combines with the others") {
  const auto leap = (is_multiple_of{{}, 4} && !is_multiple_of{{}, 100}) || is_multiple_of{{}, 400};
  CHECK(meets(all(leap), std::vector{1996, 2000}));
  CHECK_FALSE(meets(some(leap), std::vector{1900, 1999}));
}

TEST_CASE("patterns agree with plain expressions") {
  test::check_seeded([] {
    // Few values, so that the equal cases come up.
    const auto digit = rc::gen::resize(100, rc::gen::inRange(-3, 4));
    const int a = *digit;
    const int b = *digit;
    const auto list = *rc::gen::resize(5, rc::gen::container<std::vector<int>>(digit));
    const critic judge{*digit, {list.begin(), list.end()}};

    for (int x = -4; x <= 4; ++x) {
      const bool listed = std::ranges::count(list, x) != 0;
      RC_ASSERT(meets((is_higher(a) && !is_equal(b)) || is_lower(b), x) ==
                ((x > a && x != b) || x < b));
      RC_ASSERT(meets(!(is_one_of(a, list) || is_different(b)), x) ==
                !(x == a || listed || x != b));
      RC_ASSERT(meets(is_one_of(own(&critic::favorites)) && is_higher(own(&critic::least)), x,
                      judge) == (listed && x > judge.least));
      RC_ASSERT(meets(all(is_lower(x) || is_equal(own(&critic::least))), list, judge) ==
                std::ranges::all_of(list, [&](int y) { return y < x || y == judge.least; }));
      RC_ASSERT(meets(some(is_higher(x) && is_different(a)), list) ==
                std::ranges::any_of(list, [&](int y) { return y > x && y != a; }));
    }
  });
}

}  // namespace
}  // namespace throng
