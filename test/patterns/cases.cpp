#include <string>

#include <doctest/doctest.h>

#include "stock.pb.h"
#include "test/actors/puppet.hpp"

namespace throng::test {
namespace {

struct hard_riddle : riddle {
  THRONG_EXTENDS(hard_riddle, riddle)
};

struct bundle {
  riddle first;
  std::vector<note> notes;
  THRONG_STATE(bundle, first, notes)
};

/// A handler that tells which case took the message.
constexpr auto writes(const char* text) {
  return [=](puppet& me, context& self, const auto&) { me.write(self, text); };
}

struct sorter : understudy {
  address boss;
  address home;
  message_id expected;
  THRONG_EXTENDS(sorter, understudy, boss, home, expected)

  static constexpr auto cases() {
    return std::tuple{
        on<note>(where(&header::receiver, is_different(own(&sorter::home)))).then(writes("astray")),
        on<note>(where(&header::id, is_equal(own(&sorter::expected)))).then(writes("id")),
        on<note>(where(&header::sender, is_equal(own(&sorter::boss)))).then(writes("sender")),
        on<note>(where(&header::time, is_higher(9))).then(writes("time")),
        on<note>(where(&header::in_reply_to, !is_null())).then(writes("in_reply_to")),
        on<note>(where(&header::needs_reply, is_equal(true))).then(writes("needs_reply")),
        on<note>(where(&note::text, is_equal("key"))).then(writes("content"))};
  }
};

struct inspector : understudy {
  THRONG_EXTENDS(inspector, understudy)

  static auto cases() {
    const auto stocks_tea = [](const auto& counts) { return counts.count("tea") != 0; };
    return std::tuple{
        on<bundle>(where(&bundle::first, where(&riddle::number, is_lower(0))),
                   where(&bundle::notes, all(where(&note::text, matches(regex("[a-z]+"))))))
            .then(writes("nested")),
        on<Stock>(where(&Stock::owner, is_one_of("ada", "bob")),
                  where(&Stock::shelf, where(&Shelf::height, is_higher(2))))
            .then(writes("tall")),
        on<Stock>(where(&Stock::counts, satisfies(stocks_tea)) ||
                  where(&header::needs_reply, is_equal(true)))
            .then(writes("tea")),
        on<anything>(is_instance<riddle>()).then(writes("riddle")),
        on<anything>().then(writes("other"))};
  }
};

/// Takes riddles in the order of their numbers, by whichever means `Rule` makes.
template <class Rule>
struct counter : understudy {
  int next = 1;
  THRONG_EXTENDS(counter, understudy, next)

  void count(context& self, const message<riddle>& mail) {
    write(self, std::to_string(mail->number));
    ++next;
  }
  static constexpr auto cases() {
    return std::tuple{on<riddle>(where(&riddle::number, Rule::of(&counter::next)))
                          .template then<&counter::count>()};
  }
};

struct by_own {
  static constexpr auto of(auto field) { return !is_different(own(field)); }
};

struct by_predicate {
  static constexpr auto of(auto field) {
    return satisfies_with_actor([=](int value, const auto& me) { return value == me.*field; });
  }
};

struct by_own_constraint : constraint {
  static constexpr bool reads_actor = true;
  static constexpr auto of(auto /*field*/) { return by_own_constraint{}; }
  bool operator()(int value, const auto& me) const { return value == me.next; }
};

template <class Behavior>
void turn_into(puppet& me, context& self) {
  self.become<Behavior>(understudy{me});
}

Stock stock_of(const std::string& owner, int height, const std::string& item) {
  Stock stock;
  stock.set_owner(owner);
  stock.mutable_shelf()->set_height(height);
  (*stock.mutable_counts())[item] = 1;
  return stock;
}

TEST_CASE("a pattern can constrain each field of a message, and the first match wins") {
  const auto sort = [](puppet& me, context& self) {
    self.request(me.cast[1], note{"ask"});
    self.send(self.address(), note{"plain"});
    const message_id expected = self.send(self.address(), note{"key"});
    self.become<sorter>(understudy{me}, me.cast[2], self.address(), expected);
  };
  const auto start = [](puppet& me, context& self) {
    self.request(me.cast[0], note{"key"}, steps{3});
    self.send(me.cast[0], note{"key"}, steps{4});
    self.send(me.cast[0], note{"plain"}, steps{9});
    self.send(me.cast[0], note{"key"}, steps{10});
  };
  const auto answer = [](puppet&, context& self, const auto& mail) { self.reply(mail, note{}); };
  const outcome end =
      play({{.start = sort}, {.start = start, .hear = answer}, prompter({{11, "key"}})});
  CHECK(end[0].diary ==
        "1:plain 1:id 2:in_reply_to 3:needs_reply 4:content 9:plain 10:time 11:sender");

  CHECK(play({{.start = turn_into<sorter>}, prompter({{1, "key"}})})[0].diary == "1:astray");
}

TEST_CASE("a pattern reaches into nested content") {
  const auto start = [](puppet& me, context& self) {
    self.send(me.cast[0], bundle{{-1}, {{"a"}, {"b"}}});
    self.send(me.cast[0], bundle{{0}, {{"a"}, {"b"}}});
    self.send(me.cast[0], bundle{{-1}, {{"a"}, {"B"}}});
  };
  CHECK(play({{.start = turn_into<inspector>}, {.start = start}})[0].diary ==
        "1:nested 1:other 1:other");
}

TEST_CASE("a pattern reads a Protobuf message through its getters") {
  const auto start = [](puppet& me, context& self) {
    self.send(me.cast[0], stock_of("bob", 3, "tea"));
    self.send(me.cast[0], stock_of("bob", 2, "tea"));
    self.send(me.cast[0], stock_of("eve", 3, "jam"));
    self.request(me.cast[0], stock_of("eve", 3, "jam"));
  };
  CHECK(play({{.start = turn_into<inspector>}, {.start = start}})[0].diary ==
        "1:tall 1:tea 1:other 1:tea");
}

TEST_CASE("a pattern reads a repeated Protobuf field as a collection") {
  const auto has_bargain = where(&Stock::prices, some(is_lower(10)));
  Stock stock;
  stock.add_prices(25);
  CHECK_FALSE(meets(has_bargain, stock));
  stock.add_prices(9);
  CHECK(meets(has_bargain, stock));
}

TEST_CASE("a case on anything tells mail by its type") {
  const auto start = [](puppet& me, context& self) {
    self.send(me.cast[0], riddle{});
    self.send(me.cast[0], note{});
    self.send(me.cast[0], hard_riddle{});
  };
  CHECK(play({{.start = turn_into<inspector>}, {.start = start}})[0].diary ==
        "1:riddle 1:other 1:riddle");
}

TEST_CASE("a pattern that reads the actor has waiting mail offered again after each handler") {
  const auto start = [](puppet& me, context& self) {
    for (const int number : {3, 9, 2, 5}) self.send(me.cast[0], riddle{number});
    for (const int number : {1, 6}) self.send(me.cast[0], riddle{number}, steps{2});
    self.send(me.cast[0], riddle{4}, steps{3});
  };
  for (const auto change : {turn_into<counter<by_own>>, turn_into<counter<by_predicate>>,
                            turn_into<counter<by_own_constraint>>}) {
    const outcome end = play({{.start = change}, {.start = start}});
    CHECK(end[0].diary == "2:1 2:2 2:3 3:4 3:5 3:6");
    CHECK(end.counts == totals{.actors = 2, .messages = 7, .waiting = 1});
  }
}

}  // namespace
}  // namespace throng::test
