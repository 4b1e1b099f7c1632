#include <set>
#include <stdexcept>
#include <string>

#include <doctest/doctest.h>

#include "test/actors/puppet.hpp"

namespace throng::test {
namespace {

using letter = const message<note>&;

void ask(puppet& me, context& self) { me.sent.push_back(self.request(me.cast[0], note{"ask"})); }
void keep(puppet& me, context& self, letter mail) { me.debt = self.defer(mail); }

struct solver : understudy {
  THRONG_EXTENDS(solver, understudy)

  void initialize(context& self) { write(self, "ready"); }
  void solve(context& self, const message<riddle>& mail) {
    write(self, std::to_string(mail->number), mail);
    if (mail.needs_reply) self.reply(mail, note{"solved"});
  }
  static constexpr auto cases() { return std::tuple{on<riddle>().then<&solver::solve>()}; }
};

TEST_CASE("the four ways to send fill in all seven fields of a message") {
  const auto talk = [](puppet& me, context& self, letter mail) {
    if (mail->text == "ask") me.sent.push_back(self.reply_request(mail, note{"which"}, steps{3}));
    if (mail->text == "which") me.sent.push_back(self.reply(mail, note{"this"}));
  };
  const auto open = [](puppet& me, context& self) {
    me.sent.push_back(self.send(me.cast[0], note{"hello"}));
    ask(me, self);
  };
  const outcome end = play({{.hear = talk}, {.start = open, .hear = talk}});
  REQUIRE(end[0].diary == "1:hello 1:ask 5:this");
  REQUIRE(end[1].diary == "4:which");

  const auto check = [&](const receipt& mail, message_id id, std::size_t from, std::uint64_t time,
                         bool needs_reply, message_id in_reply_to) {
    CAPTURE(time);
    CHECK(mail.id == id);
    CHECK(mail.sender == end.cast[from]);
    CHECK(mail.receiver == end.cast[1 - from]);
    CHECK(mail.time == time);
    CHECK(mail.needs_reply == needs_reply);
    CHECK(mail.in_reply_to == in_reply_to);
  };
  const message_id hello = end[1].sent[0], asked = end[1].sent[1], answer = end[1].sent[2];
  const message_id which = end[0].sent[0];
  check(end[0].heard[0], hello, 1, 1, false, {});
  check(end[0].heard[1], asked, 1, 1, true, {});
  check(end[1].heard[0], which, 0, 4, true, asked);
  check(end[0].heard[2], answer, 1, 5, false, which);
  CHECK(std::set{message_id{}, hello, asked, which, answer}.size() == 5);
  CHECK(end.counts == totals{.actors = 2, .messages = 4});
}

TEST_CASE("mail arrives when it is due, and then in the order sent") {
  const auto start = [](puppet& me, context& self) {
    self.send(me.cast[0], note{"late"}, steps{20});
    self.send(me.cast[0], note{"b"}, steps{2});
    self.send(me.cast[0], note{"a"});
    self.send(me.cast[0], note{"c"}, steps{2});
    self.send(address{}, note{"lost"});
    self.set_timeout(steps{1});
  };
  const auto again = [](puppet& me, context& self) { self.send(me.cast[0], note{"d"}); };
  const outcome end = play({{}, {.start = start, .timeout = again}});
  CHECK(end[0].diary == "1:a 2:b 2:c 2:d 20:late");
  CHECK(end.counts == totals{.actors = 2, .messages = 5, .dead_letters = 1});
  CHECK(failure_of({prompter({{0, "now"}})}) == doctest::Contains("at least 1 step"));
}

TEST_CASE("a request that can get no answer gets one no_reply") {
  const auto check = [](const script& receiver, const std::string& diary) {
    const script watcher{.start = [](puppet& me, context& self) { self.watch(me.cast[0]); }};
    const outcome end = play({receiver, {.start = ask}, watcher});
    REQUIRE(end[1].diary == diary);
    const receipt& refusal = end[1].heard[0];
    CHECK(refusal.in_reply_to == end[1].sent[0]);
    CHECK(refusal.sender == end.cast[0]);
    CHECK(refusal.id == message_id{});
    CHECK_FALSE(refusal.needs_reply);
  };
  const auto die = [](puppet&, context& self, auto&...) { self.kill(); };
  check({}, "2:no_reply");
  check({.start = die}, "2:no_reply(died)");
  check({.hear = die}, "2:no_reply(died)");
  check({.hear = [](auto&...) { throw std::runtime_error("ouch"); }}, "2:no_reply(died)");
  check({.start = [](puppet&, context& self) { self.set_timeout(steps{5}); },
         .hear = keep,
         .timeout = die},
        "6:no_reply(died)");
}

TEST_CASE("a receiver that replies and dies sends no no_reply") {
  const auto last_words = [](puppet&, context& self, letter mail) {
    self.reply(mail, note{"bye"});
    self.kill();
  };
  CHECK(play({{.hear = last_words}, {.start = ask}})[1].diary == "2:bye");
}

TEST_CASE("a promise outlives become and is answered once") {
  const auto put_off = [](puppet& me, context& self, letter mail) {
    keep(me, self, mail);
    self.become<understudy>(me);
    self.set_timeout(steps{5});
  };
  const auto answer = [](puppet& me, context& self) {
    self.reply(me.debt, note{"done"});
    self.kill();
  };
  const outcome end = play({{.hear = put_off, .timeout = answer}, {.start = ask}});
  REQUIRE(end[1].diary == "7:done");
  CHECK(end[1].heard[0].in_reply_to == end[1].sent[0]);

  const auto twice = [&](puppet& me, context& self) {
    self.reply(me.debt, note{"done"});
    answer(me, self);
  };
  CHECK(failure_of({{.hear = put_off, .timeout = twice}, {.start = ask}}) ==
        doctest::Contains("promise"));
}

TEST_CASE("a reply to a message that was just deferred settles the promise") {
  const auto answer_and_die = [](puppet& me, context& self, const message<note>& mail) {
    me.debt = self.defer(mail);
    self.reply(mail, note{"yes"});
    self.kill();
  };
  const auto ask = [](puppet& me, context& self) { self.request(me.cast[0], note{}); };
  CHECK(play({{.hear = answer_and_die}, {.start = ask}})[1].diary == "2:yes");
}

TEST_CASE("unmatched mail waits, and after become goes ahead of newer mail") {
  const auto start = [](puppet& me, context& self) {
    me.sent.push_back(self.request(me.cast[0], riddle{1}));
    self.send(me.cast[0], note{"passes"}, steps{2});
    self.send(me.cast[0], riddle{2}, steps{3});
    self.send(me.cast[0], note{"change"}, steps{3});
    self.send(me.cast[0], riddle{3}, steps{3});
  };
  const auto hear = [](puppet& me, context& self, letter mail) {
    if (mail->text == "change") self.become<solver>(understudy{me});
  };
  const std::vector<script> scripts{{.hear = hear}, {.start = start}};
  CHECK(play(scripts, 2).counts == totals{.actors = 2, .messages = 2, .waiting = 1});

  const outcome end = play(scripts);
  REQUIRE(end[0].diary == "2:passes 3:change 3:ready 3:1 3:2 3:3");
  CHECK(end[1].diary == "4:solved");
  CHECK(end.counts == totals{.actors = 2, .messages = 6});
  const receipt& waited = end[0].heard[2];
  CHECK(waited.id == end[1].sent[0]);
  CHECK(waited.sender == end.cast[1]);
  CHECK(waited.time == 1);
}

TEST_CASE("more than max_waiting messages fail the run, naming actor and type") {
  const script pester{.start = [](puppet& me, context& self) {
    for (int step = 1; step <= 4; ++step) self.send(me.cast[1], riddle{}, steps{step});
  }};
  const outcome full = play({pester, {}}, 30, {.threads = 1, .max_waiting = 4});
  CHECK(full.counts.waiting == 4);

  const doctest::String failure = failure_of({pester, {}}, {.threads = 1, .max_waiting = 3});
  const std::string actor = "step 4, actor " + to_string(full.cast[1]) + " (puppet)";
  CHECK(failure == doctest::Contains(actor.c_str()));
  CHECK(failure == doctest::Contains("riddle"));
  CHECK(failure == doctest::Contains("max-waiting"));
}

}  // namespace
}  // namespace throng::test
