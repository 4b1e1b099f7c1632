#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "test/engine/runs.hpp"
#include "throng/throng.hpp"

namespace throng::test {
namespace {

struct values {
  int count = 0;
  std::uint8_t level = 0;
  std::uint64_t budget = 0;
  double share = 0;
  bool loud = false;
  std::string title;
  extent size;
  std::optional<int> limit;
  bool count_is_given = false;
};

values declare_all(model& m) {
  m.default_steps(12);
  return {m.parameter("count", 3, "how many", {-5, 10}),
          m.parameter<std::uint8_t>("level", 1, "how high"),
          m.parameter<std::uint64_t>("budget", 100, "how much"),
          m.parameter("share", 0.25, "which part", {0, 1}),
          m.parameter("loud", false, "whether to shout"),
          m.parameter("title", "none", "a name"),
          m.parameter("size", extent{4, 3}, "how large"),
          m.optional_parameter<int>("limit", "where to stop"),
          m.is_given("count")};
}

values values_from(std::vector<argument> arguments) {
  values found;
  const simulation run{[&](model& m) { found = declare_all(m); },
                       {.threads = 1, .arguments = std::move(arguments)}};
  return found;
}

std::string refusal_of(const argument& given) {
  return text_thrown<input_error>([&] { values_from({given}); });
}

struct pebble : behavior {
  THRONG_STATE(pebble)
};

}  // namespace

TEST_CASE("parameters that are not given have their defaults") {
  const values found = values_from({});
  CHECK(found.count == 3);
  CHECK(found.level == 1);
  CHECK(found.budget == 100);
  CHECK(found.share == 0.25);
  CHECK_FALSE(found.loud);
  CHECK(found.title == "none");
  CHECK(found.size == extent{4, 3});
  CHECK(found.limit == std::nullopt);
  CHECK_FALSE(found.count_is_given);
}

TEST_CASE("parameters of every type take their arguments, up to the ends of their ranges") {
  const values found = values_from({{"count", "-5"},
                                    {"level", "255"},
                                    {"budget", "18446744073709551615"},
                                    {"share", "1e-3"},
                                    {"loud", "true"},
                                    {"title", "two words"},
                                    {"size", "2147483647x1"},
                                    {"limit", "0"}});
  CHECK(found.count == -5);
  CHECK(found.level == 255);
  CHECK(found.budget == ~std::uint64_t{0});
  CHECK(found.share == 0.001);
  CHECK(found.loud);
  CHECK(found.title == "two words");
  CHECK(found.size == extent{2147483647, 1});
  CHECK(found.limit == 0);
  CHECK(values_from({{"count", "10"}}).count == 10);
  CHECK(values_from({{"share", "1"}}).share == 1);
  CHECK(values_from({{"count", "3"}}).count_is_given);
}

TEST_CASE("a switch needs no value, and the later of two arguments counts") {
  CHECK(values_from({{"loud", ""}}).loud);
  CHECK_FALSE(values_from({{"loud", ""}, {"loud", "False"}}).loud);
  CHECK(values_from({{"count", "1"}, {"count", "2"}}).count == 2);
}

TEST_CASE("a bad value is refused, with its name and its text") {
  const std::pair<std::string, std::vector<std::string>> bad_values[] = {
      {"count", {"-6", "11", "1.5", "3 ", "3x", "three"}},
      {"level", {"256", "-1"}},
      {"budget", {"-1", "18446744073709551616"}},
      {"share", {"-0.1", "1.0001", "nan", "inf", "1e999", "0,5"}},
      {"loud", {"maybe"}},
      {"size", {"4", "4x", "x3", "0x3", "4x-3", "4x3x2", "2147483648x1"}},
      {"limit", {"2147483648"}}};
  for (const auto& [name, texts] : bad_values) {
    for (const std::string& text : texts) {
      const std::string refusal = refusal_of({name, text});
      CAPTURE(refusal);
      CHECK(refusal.starts_with(name + ": expected "));
      CHECK(refusal.ends_with("not '" + text + "'"));
    }
  }
}

TEST_CASE("a refusal says where the value was written and what would do") {
  CHECK(refusal_of({"count", "11", "run.toml:7: count"}) ==
        "run.toml:7: count: expected a whole number from -5 to 10, not '11'");
  CHECK(refusal_of({"share", "", "--share"}) == "--share needs a value: a number from 0 to 1");
  CHECK(refusal_of({"title", ""}) == "title needs a value: a name");
}

TEST_CASE("an unknown parameter is refused, with a suggestion if one is near") {
  CHECK_THROWS_AS(values_from({{"cuont", "1"}}), unknown_parameter);
  CHECK(refusal_of({"cuont", "1"}) == "the model has no parameter 'cuont'; did you mean 'count'?");
  CHECK(refusal_of({"SIZE", "1x1"}) == "the model has no parameter 'SIZE'; did you mean 'size'?");
  CHECK(refusal_of({"temperature", "1"}) == "the model has no parameter 'temperature'");
}

TEST_CASE("a parameter may be declared after spawning, and a misspelt one stops the spawning") {
  int made = 0;
  const auto build = [&](model& m) {
    m.spawn_many<pebble>(1, [&](std::uint64_t, const population&) {
      ++made;
      return pebble{};
    });
    m.spawn_many<pebble>(m.parameter<std::uint64_t>("more", 0, "further pebbles"));
  };
  CHECK_THROWS_WITH_AS(simulation(build, {.arguments = {{"mor", "4"}}}),
                       doctest::Contains("did you mean 'more'?"), unknown_parameter);
  CHECK(made == 0);
  CHECK(simulation(build, {.arguments = {{"more", "4"}}}).totals().actors == 5);
  CHECK(made == 1);
}

TEST_CASE("a model may declare a parameter after it has read its actors") {
  const auto build = [](model& m) {
    m.spawn_many<pebble>(3);
    m.settle();
    if (m.actors<pebble>().count() != 3) throw std::logic_error("the census is wrong");
    m.spawn_many<pebble>(m.parameter<std::uint64_t>("more", 0, "further pebbles"));
  };
  CHECK(simulation(build, {.arguments = {{"more", "4"}}}).totals().actors == 7);
  CHECK_THROWS_AS(simulation(build, {.arguments = {{"mor", "4"}}}), unknown_parameter);
}

TEST_CASE("a parameter cannot be declared twice") {
  const auto build = [](model& m) {
    m.parameter("count", 1, "");
    m.parameter("count", 2.0, "");
  };
  CHECK_THROWS_WITH_AS(simulation{build}, doctest::Contains("'count'"), std::logic_error);
}

TEST_CASE("a model is described without making its actors") {
  const model_description described = describe([](model& m) {
    m.spawn_many<pebble>(std::uint64_t{1} << 50);
    declare_all(m);
  });
  std::string table;
  for (const auto& each : described.parameters) {
    table += each.name + "|" + each.placeholder + "|" + each.default_value + "|" + each.help + "\n";
  }
  CHECK(table ==
        "count|N|3|how many\n"
        "level|N|1|how high\n"
        "budget|N|100|how much\n"
        "share|X|0.25|which part\n"
        "loud||false|whether to shout\n"
        "title|TEXT|none|a name\n"
        "size|WxH|4x3|how large\n"
        "limit|N||where to stop\n");
  CHECK(described.default_steps == 12);
}

}  // namespace throng::test
