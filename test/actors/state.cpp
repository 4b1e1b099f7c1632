#include <array>
#include <cstdint>
#include <deque>
#include <limits>
#include <list>
#include <map>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include <doctest/doctest.h>

#include "stock.pb.h"
#include "test/actors/puppet.hpp"

namespace throng::test {
namespace {

enum class color : std::uint8_t { red, green };

// No default is empty or zero, so a load that leaves a default in place shows.
struct leaf {
  bool flag = true;
  double weight = 1;
  color hue = color::green;
  std::string name = "leaf";
  THRONG_STATE(leaf, flag, weight, hue, name)
  bool operator==(const leaf&) const = default;
};

struct tree : leaf {
  std::vector<tree> branches = {};
  THRONG_EXTENDS(tree, leaf, branches)
  bool operator==(const tree&) const = default;
};

struct containers {
  std::vector<std::int16_t> numbers = {1};
  std::vector<bool> bits = {true};
  std::deque<std::string> words = {"a"};
  std::list<point> path = {{1, 1}};
  std::multiset<int> bag = {1};
  std::map<std::string, std::set<address>> groups = {{"a", {}}};
  std::multimap<int, char> ties = {{1, 'a'}};
  std::queue<int> line = std::queue<int>{{1}};
  THRONG_STATE(containers, numbers, bits, words, path, bag, groups, ties, line)
  bool operator==(const containers&) const = default;
};

struct wrappers {
  std::optional<std::optional<int>> maybe = 1;
  std::variant<std::monostate, int, leaf> choice = 1;
  std::tuple<char, std::pair<float, std::int64_t>> row = {'a', {1.0F, 1}};
  std::array<std::string, 2> names = {"a", "b"};
  std::array<std::uint8_t, 3> bytes = {1, 1, 1};
  THRONG_STATE(wrappers, maybe, choice, row, names, bytes)
  bool operator==(const wrappers&) const = default;
};

template <class T>
struct keeper : behavior {
  T kept = {};
  std::optional<T> received = {};
  THRONG_STATE(keeper, kept, received)

  void initialize(context& self) const { self.send(self.address(), kept, steps{2}); }
  void take(context&, const message<T>& mail) { received = mail.content; }
  static constexpr auto cases() { return std::tuple{on<T>().template then<&keeper::take>()}; }
};

template <class T>
struct trip {
  keeper<T> actor;
  std::string digest;
};

/// Takes a value through spawn, the mail, and a reload after each turn.
template <class T>
trip<T> round_trip(const T& value) {
  std::optional<census<keeper<T>>> keepers;
  const auto build = [&](model& m) {
    m.spawn<keeper<T>>(value);
    keepers = m.actors<keeper<T>>();
  };
  simulation run{build, {.threads = 1, .verify = true}};
  run.run_until_quiet();
  REQUIRE(keepers->count() == 1);
  trip<T> result{{}, run.digest().value()};
  keepers->for_each([&](address, const keeper<T>& actor) { result.actor = actor; });
  return result;
}

template <class T>
bool survives(const T& value) {
  const keeper<T> actor = round_trip(value).actor;
  return actor.kept == value && actor.received == value;
}

Stock stock_of(const std::vector<int>& items) {
  Stock stock;
  stock.set_owner("ada");
  stock.mutable_shelf()->set_height(-3);
  stock.add_prices(std::numeric_limits<std::int64_t>::min());
  for (const int item : items) (*stock.mutable_counts())[std::to_string(item)] = item;
  return stock;
}

struct twin : understudy {
  THRONG_EXTENDS(twin, understudy)
};

TEST_CASE("nested and extended structs survive a round trip") {
  const leaf odd{false, std::numeric_limits<double>::denorm_min(), color::red, {"a\0b", 3}};
  CHECK(survives(tree{}));
  CHECK(survives(tree{odd, {tree{}, tree{odd, {tree{odd}}}}}));
  CHECK(survives(tree{{.name = std::string(300'000, 'x')}}));
}

TEST_CASE("standard containers survive a round trip") {
  CHECK(survives(containers{{}, {}, {}, {}, {}, {}, {}, {}}));
  CHECK(survives(containers{.numbers = {-32768, 0, 32767},
                            .bits = {false, true, true, false, false, false, true, false, true},
                            .words = {"", "two"},
                            .path = {{3, -4}, {0, 0}},
                            .bag = {2, 2, -1},
                            .groups = {{"", {}}, {"pair", {address{9}, address{4}}}},
                            .ties = {{5, 'z'}, {5, 'b'}, {5, 'm'}},
                            .line = std::queue<int>{{3, 1, 2}}}));
}

TEST_CASE("optionals, variants, tuples and arrays survive a round trip") {
  CHECK(survives(wrappers{std::nullopt, std::monostate{}, {}, {}, {}}));
  CHECK(survives(wrappers{.maybe = std::make_optional(std::optional<int>{}), .choice = 0}));
  CHECK(survives(wrappers{7, leaf{.weight = -2}, {'z', {0.5F, -9}}, {"", "c"}, {255, 0, 7}}));
}

TEST_CASE("a Protobuf message survives as a field and as content") {
  const keeper<Stock> actor = round_trip(stock_of({3, 1, 2})).actor;
  for (const Stock& stock : {actor.kept, actor.received.value()}) {
    CHECK(stock.owner() == "ada");
    CHECK(stock.shelf().height() == -3);
    REQUIRE(stock.prices_size() == 1);
    CHECK(stock.prices(0) == std::numeric_limits<std::int64_t>::min());
    CHECK(std::map<std::string, int>(stock.counts().begin(), stock.counts().end()) ==
          std::map<std::string, int>{{"1", 1}, {"2", 2}, {"3", 3}});
  }
  CHECK(round_trip(Stock{}).actor.received.value().ByteSizeLong() == 0);
}

TEST_CASE("the digest follows a Protobuf map's entries, not their order of insertion") {
  std::vector<int> items(100);
  std::iota(items.begin(), items.end(), 0);
  const std::string digest = round_trip(stock_of(items)).digest;
  random_for(1).shuffle(items);
  CHECK(round_trip(stock_of(items)).digest == digest);
  items.back() = 100;
  CHECK(round_trip(stock_of(items)).digest != digest);
}

TEST_CASE("the digest tells where one container ends and the next begins") {
  CHECK(round_trip(wrappers{.names = {"ab", "c"}}).digest !=
        round_trip(wrappers{.names = {"a", "bc"}}).digest);
}

TEST_CASE("changing any one thing changes the digest") {
  // Each differs from a neighbor in one respect only.
  const std::vector<script::cue> changes{
      [](puppet&, context&) {}, [](puppet& me, context&) { me.numbers = {0}; },
      [](puppet& me, context&) { me.numbers = {1}; },
      [](puppet& me, context& self) { self.become<understudy>(me); },
      [](puppet& me, context& self) { self.become<twin>(understudy{me}); },
      [](puppet&, context& self) { self.set_timeout(steps{8}); },
      [](puppet&, context& self) { self.set_timeout(steps{9}); },
      [](puppet&, context& self) { self.set_idle_timeout(steps{8}); },
      [](puppet&, context& self) { self.set_idle_timeout(steps{9}); },
      [](puppet& me, context& self) { self.watch(me.cast[1]); },
      [](puppet& me, context& self) { self.watch(me.cast[2]); },
      // By step 3 these wait,
      [](puppet& me, context& self) { self.send(me.cast[1], riddle{1}); },
      [](puppet& me, context& self) { self.send(me.cast[1], riddle{2}); },
      [](puppet& me, context& self) { self.send(me.cast[2], riddle{1}); },
      [](puppet& me, context& self) { self.send(me.cast[1], riddle{1}, steps{2}); },
      [](puppet& me, context& self) { self.request(me.cast[1], riddle{1}); },
      // and these are undelivered.
      [](puppet& me, context& self) { self.send(me.cast[1], riddle{1}, steps{8}); },
      [](puppet& me, context& self) { self.send(me.cast[1], riddle{2}, steps{8}); },
      [](puppet& me, context& self) { self.send(me.cast[2], riddle{1}, steps{8}); },
      [](puppet& me, context& self) { self.send(me.cast[1], riddle{1}, steps{9}); },
      [](puppet& me, context& self) { self.request(me.cast[1], riddle{1}, steps{8}); }};
  std::map<std::string, std::size_t> first_with;
  for (std::size_t i = 0; i != changes.size(); ++i) {
    const std::string digest = play({{.start = changes[i]}, {}, {}}, 3).digest;
    CHECK(first_with.emplace(digest, i).first->second == i);
  }
}

}  // namespace
}  // namespace throng::test
