#include <string>

#include <doctest/doctest.h>

#include "test/actors/puppet.hpp"

namespace throng::test {
namespace {

using letter = const message<note>&;

struct censor : understudy {
  int hushed = 0;
  THRONG_EXTENDS(censor, understudy, hushed)

  void hush(context& self, letter) { write(self, "hush" + std::to_string(++hushed)); }
  static constexpr auto cases() {
    return std::tuple{
        on<note>(where(&note::text, is_one_of("rude", "vile"))).then<&censor::hush>()};
  }
};

struct judge : censor {
  THRONG_EXTENDS(judge, censor)

  void timeout(context& self) { write(self, "gavel"); }
  void fine(context& self, letter) { write(self, "fine"); }
  static constexpr auto cases() {
    return std::tuple{on<note>(where(&note::text, is_equal("vile"))).then<&judge::fine>()};
  }
};

struct named : puppet {
  std::string name;
  THRONG_EXTENDS(named, puppet, name)

  void initialize(context& self) { write(self, name); }
};

struct ticking : understudy {
  THRONG_EXTENDS(ticking, understudy)
  static constexpr steps period{3};
};

void tick(puppet& me, context& self) { self.become<ticking>(understudy{me}); }

/// Takes each note as an order.
void obey(puppet& me, context& self, letter mail) {
  if (mail->text == "set") self.set_timeout(steps{4});
  if (mail->text == "cancel") self.cancel_timeout();
  if (mail->text == "rest") self.set_idle_timeout(steps{4});
  if (mail->text == "wake") self.cancel_idle_timeout();
  if (mail->text == "change") self.become<understudy>(me);
  if (mail->text == "tick") tick(me, self);
}

/// The diary of sixteen steps under these orders.
std::string obeying(const std::multimap<int, std::string>& orders) {
  return play({{.hear = obey}, prompter(orders)}, 16)[0].diary;
}

TEST_CASE("a behavior inherits the fields and cases of those it extends, after its own") {
  const auto start = [](puppet& me, context& self) {
    me.write(self, "first");
    self.become<judge>(make<censor>(understudy{me}, 10));
    self.set_timeout(steps{5});
  };
  const script talk = prompter({{1, "kind"}, {2, "rude"}, {3, "vile"}, {4, "rude"}});
  CHECK(play({{.start = start}, talk})[0].diary ==
        "0:first 1:kind 2:hush11 3:fine 4:hush12 5:gavel");
}

TEST_CASE("the last become wins, when the handler returns, and keeps the address") {
  const auto hear = [](puppet& me, context& self, letter mail) {
    if (mail->text != "a") return;
    self.become<named>(me, "loser");
    self.become<named>(me, "winner");
    me.write(self, "left-behind");
  };
  CHECK(play({{.hear = hear}, prompter({{2, "a"}, {2, "b"}})})[0].diary == "2:a 2:winner 2:b");
}

TEST_CASE("a timeout fires once, after that step's mail") {
  CHECK(obeying({{1, "set"}}) == "1:set 5:timeout");
  CHECK(obeying({{1, "set"}, {3, "x"}, {5, "y"}}) == "1:set 3:x 5:y 5:timeout");
}

TEST_CASE("a timeout can be moved or cancelled, even in the step in which it is due") {
  CHECK(obeying({{1, "set"}, {3, "set"}}) == "1:set 3:set 7:timeout");
  CHECK(obeying({{1, "set"}, {5, "set"}}) == "1:set 5:set 9:timeout");
  CHECK(obeying({{1, "set"}, {3, "cancel"}}) == "1:set 3:cancel");
  CHECK(obeying({{1, "set"}, {5, "cancel"}}) == "1:set 5:cancel");
}

TEST_CASE("an idle timeout fires once for each silence") {
  CHECK(obeying({{1, "rest"}}) == "1:rest 5:idle");
  CHECK(obeying({{1, "rest"}, {3, "x"}, {7, "y"}}) == "1:rest 3:x 7:y 11:idle");
  CHECK(obeying({{1, "rest"}, {9, "x"}}) == "1:rest 5:idle 9:x 13:idle");
  CHECK(obeying({{1, "rest"}, {3, "wake"}, {6, "x"}}) == "1:rest 3:wake 6:x");
}

TEST_CASE("mail that no case takes does not break a silence") {
  const auto start = [](puppet& me, context& self) {
    self.set_idle_timeout(steps{4});
    self.send(me.cast[0], riddle{}, steps{3});
  };
  CHECK(play({{.start = start}})[0].diary == "4:idle");
}

TEST_CASE("the two timeouts are independent, and idle comes last") {
  CHECK(obeying({{1, "rest"}, {1, "set"}}) == "1:rest 1:set 5:timeout 5:idle");
  CHECK(obeying({{1, "set"}, {2, "rest"}}) == "1:set 2:rest 5:timeout 6:idle");
  CHECK(obeying({{1, "set"}, {1, "rest"}, {2, "cancel"}}) == "1:set 1:rest 2:cancel 6:idle");
  CHECK(obeying({{1, "set"}, {1, "rest"}, {2, "wake"}}) == "1:set 1:rest 2:wake 5:timeout");
}

TEST_CASE("a period fires at its multiples, from the step after the behavior began") {
  CHECK(play({{.start = tick}}, 10)[0].diary == "3:timeout 6:timeout 9:timeout");
  CHECK(obeying({{8, "tick"}}) == "8:tick 9:timeout 12:timeout 15:timeout");
  CHECK(obeying({{9, "tick"}, {12, "x"}}) == "9:tick 12:x 12:timeout 15:timeout");
}

TEST_CASE("set_timeout suspends a period, and cancel_timeout ends it") {
  CHECK(obeying({{1, "tick"}, {6, "set"}}) ==
        "1:tick 3:timeout 6:set 10:timeout 12:timeout 15:timeout");
  CHECK(obeying({{7, "tick"}, {8, "set"}}) == "7:tick 8:set 12:timeout 15:timeout");
  CHECK(obeying({{1, "tick"}, {6, "cancel"}}) == "1:tick 3:timeout 6:cancel");
}

TEST_CASE("become ends all three timeouts") {
  CHECK(obeying({{1, "set"}, {1, "rest"}, {5, "change"}}) == "1:set 1:rest 5:change");
  CHECK(obeying({{1, "tick"}, {6, "change"}}) == "1:tick 3:timeout 6:change");
}

TEST_CASE("a timeout that is set after become is the next behavior's") {
  const auto start = [](puppet& me, context& self) {
    self.set_idle_timeout(steps{1});
    self.become<judge>(censor{understudy{me}});
    self.set_timeout(steps{2});
  };
  CHECK(play({{.start = start}})[0].diary == "2:gavel");
}

TEST_CASE("a timeout of no steps is refused") {
  const auto timeout = [](puppet&, context& self) { self.set_timeout(steps{0}); };
  const auto idle = [](puppet&, context& self) { self.set_idle_timeout(steps{-1}); };
  CHECK(failure_of({{.start = timeout}}) == doctest::Contains("at least 1 step, not 0"));
  CHECK(failure_of({{.start = idle}}) == doctest::Contains("at least 1 step, not -1"));
}

}  // namespace
}  // namespace throng::test
