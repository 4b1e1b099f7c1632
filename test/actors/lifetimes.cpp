#include <set>
#include <stdexcept>
#include <string>

#include <doctest/doctest.h>

#include "test/actors/puppet.hpp"

namespace throng::test {
namespace {

using letter = const message<note>&;

void watch(puppet& me, context& self) { self.watch(me.cast[0]); }
void die(puppet& /*me*/, context& self) { self.kill(); }
void fail(puppet& /*me*/, context& /*self*/) { throw std::runtime_error("ouch"); }

script at_step(int step, const script::cue& act, const script::cue& first = script{}.start) {
  const auto start = [=](puppet& me, context& self) {
    first(me, self);
    self.set_timeout(steps{step});
  };
  return {.start = start, .timeout = act};
}

/// Has no case for `down`.
struct deaf : behavior {
  THRONG_STATE(deaf)
};

struct fussy : understudy {
  THRONG_EXTENDS(fussy, understudy)

  static constexpr auto cases() {
    const auto throws = [](const note&) -> bool { throw std::runtime_error("bad pattern"); };
    return std::tuple{on<note>(satisfies(throws)).ignore()};
  }
};

TEST_CASE("a newborn has its address at once, and starts in the next step before its mail") {
  for (const placement site : {placement::near, placement::apart, placement::active}) {
    const auto beget = [=](puppet& me, context& self) {
      me.cast.push_back(self.spawn_placed<puppet>(site, 1U));
      self.send(me.cast.back(), note{"welcome"});
    };
    const script child{.start = [](puppet& me, context& self) { me.write(self, "born"); }};
    const outcome end = play({at_step(3, beget), child});
    CHECK(end.alive.at(end[0].cast.back()).diary == "4:born 4:welcome");
    CHECK(end.counts.actors == 3);
  }
}

TEST_CASE("kill takes effect when the handler returns, and later mail is dead") {
  const auto hear = [](puppet& me, context& self, letter) {
    self.kill();
    self.become<understudy>(me);
    self.send(me.cast[1], note{"still-here"});
  };
  const outcome end = play({{.hear = hear}, prompter({{1, "a"}, {1, "b"}, {5, "c"}})});
  CHECK(end[1].diary == "2:still-here");
  CHECK(end.counts == totals{.actors = 1, .messages = 2, .dead_letters = 2});
}

TEST_CASE("an address is never reused, though its slot is") {
  const auto beget = [](puppet& me, context& self) {
    me.cast.push_back(self.spawn<puppet>(1U));
    // Only the newest child is alive to hear, and it dies of it.
    for (std::size_t i = 2; i != me.cast.size(); ++i) self.send(me.cast[i], note{});
    if (me.cast.size() != 22) self.set_timeout(steps{2});
  };
  const script mayfly{.hear = [](puppet&, context& self, letter) { self.kill(); }};
  const outcome end = play({at_step(1, beget), mayfly}, 50);
  const std::vector<address>& used = end[0].cast;
  CHECK(std::set(used.begin(), used.end()).size() == 22);
  CHECK(to_string(used[3]) == to_string(used[2]) + ".1");
  CHECK(end.counts == totals{.actors = 2, .messages = 20, .dead_letters = 19 * 20 / 2});
}

TEST_CASE("a watcher gets one down") {
  const auto twice = [](puppet& me, context& self) {
    watch(me, self);
    watch(me, self);
  };
  const auto change = [](puppet& me, context& self) { self.become<understudy>(me); };
  const outcome end = play({at_step(5, die), {.start = twice}, at_step(2, change, watch), {}});
  REQUIRE(end[1].diary == "6:down");
  CHECK(end[1].heard[0].sender == end.cast[0]);
  CHECK(end[1].heard[0].id == message_id{});
  CHECK(end[2].diary == "2:timeout 6:down");
  CHECK(end[3].diary == "");
  CHECK(play({at_step(5, die, change), {.start = watch}})[1].diary == "6:down");
}

TEST_CASE("a watch that finds its target dead gets a plain down") {
  const outcome end = play({at_step(2, fail), {.start = watch}, at_step(5, watch)});
  CHECK(end[1].diary == "3:down(ouch)");
  CHECK(end[2].diary == "5:timeout 7:down");
}

TEST_CASE("unwatch ends a watch, and drops a down that is on its way") {
  const auto unwatch = [](puppet& me, context& self) { self.unwatch(me.cast[0]); };
  const outcome end = play({at_step(5, die), at_step(2, unwatch, watch), at_step(5, unwatch, watch),
                            at_step(6, unwatch, watch)});
  CHECK(end[1].diary == "2:timeout");
  CHECK(end[2].diary == "5:timeout");
  CHECK(end[3].diary == "6:down 6:timeout");
}

TEST_CASE("the dying refuse the mail in hand, promises and waiting requests, then tell watchers") {
  const auto hear = [](puppet& me, context& self, letter mail) {
    if (mail->text == "die") return self.kill();
    me.debt = self.defer(mail);
  };
  const auto start = [](puppet& me, context& self) {
    const address target = me.cast[0];
    self.watch(target);
    self.send(target, riddle{});
    me.sent = {self.request(target, riddle{}), self.request(target, note{}),
               self.request(target, riddle{}), self.request(target, note{}),
               self.request(target, note{"die"}, steps{2})};
  };
  const outcome end = play({{.hear = hear}, {.start = start}});
  const auto& sent = end[1].sent;
  std::vector<message_id> answered;
  for (const receipt& mail : end[1].heard) answered.push_back(mail.in_reply_to);
  CHECK(answered == std::vector{sent[4], sent[1], sent[3], sent[0], sent[2], message_id{}});
  CHECK(end[1].diary.ends_with("3:no_reply(died) 3:down"));
  CHECK(end.counts == totals{.actors = 1, .messages = 12, .dead_letters = 3});
}

TEST_CASE("a failure that a watcher takes kills one actor, and what it did stands") {
  const auto send_and_fail = [](puppet& me, context& self) {
    self.send(me.cast[1], note{"sent"});
    fail(me, self);
  };
  const outcome end = play({at_step(4, send_and_fail), {.start = watch}});
  CHECK(end[1].diary == "5:sent 5:down(ouch)");
  CHECK(end.counts == totals{.actors = 1, .messages = 2, .failures = 1});
}

TEST_CASE("a failure that no watcher takes names seed, step, actor, behavior and cause") {
  const std::string culprit = to_string(play({{}, {}}).cast[0]);
  const std::string expected = "seed 7, step 4, actor " + culprit + " (puppet): ouch";
  const auto failure_beside = [](const script& other) {
    return failure_of({at_step(4, fail), other}, {.seed = 7, .threads = 1});
  };
  const auto go_deaf = [](puppet&, context& self) { self.become<deaf>(); };
  const auto unwatch = [](puppet& me, context& self) { self.unwatch(me.cast[0]); };
  const doctest::Contains report{expected.c_str()};
  CHECK(failure_beside({}) == report);
  CHECK(failure_beside(at_step(2, go_deaf, watch)) == report);
  CHECK(failure_beside(at_step(2, die, watch)) == report);
  CHECK(failure_beside(at_step(4, die, watch)) == report);
  CHECK(failure_beside(at_step(4, unwatch, watch)) == report);
}

TEST_CASE("an exception in initialize or in a pattern is a failure too") {
  CHECK(failure_of({{.start = fail}}) == doctest::Contains("step 0"));
  const script picky{
      .start = [](puppet& me, context& self) { self.become<fussy>(understudy{me}); }};
  CHECK(failure_of({picky, prompter({{2, "a"}})}) == doctest::Contains("(fussy): bad pattern"));
  CHECK(play({picky, prompter({{2, "a"}}), {.start = watch}})[2].diary == "3:down(bad pattern)");
}

}  // namespace
}  // namespace throng::test
