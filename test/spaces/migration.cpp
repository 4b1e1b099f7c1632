#include <cstdint>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "test/engine/runs.hpp"
#include "test/spaces/in_spaces.hpp"
#include "throng/throng.hpp"

namespace throng::test {
namespace {

struct numbered {
  std::uint64_t number = 0;
  THRONG_STATE(numbered, number)
};

/// Counts the messages that come in order from 1, and all the others.
struct tally : behavior {
  std::uint64_t in_order = 0;
  std::uint64_t astray = 0;
  THRONG_STATE(tally, in_order, astray)

  void take(context& /*self*/, const message<numbered>& mail) {
    ++(mail->number == in_order + 1 ? in_order : astray);
  }
  static constexpr auto cases() { return std::tuple{on<numbered>().then<&tally::take>()}; }
};

/// Moves on after every thousand, and passes everything to one who stays.
struct nomad : tally {
  address onward;
  std::uint32_t moves = 0;
  std::uint32_t arrivals = 0;
  std::uint32_t last_space = 0;
  THRONG_EXTENDS(nomad, tally, onward, moves, arrivals, last_space)

  void pass(context& self, const message<numbered>& mail) {
    take(self, mail);
    self.send(onward, mail.content);
    if (std::exchange(last_space, self.space()) != self.space()) ++arrivals;
    if (mail->number % 1000 != 500) return;
    ++moves;
    self.migrate(self.space() + 1);
  }
  static constexpr auto cases() { return std::tuple{on<numbered>().then<&nomad::pass>()}; }
};

/// Keeps 400 messages on their way, so that every move is made in full flow.
struct source : behavior {
  address target;
  std::uint64_t sent = 0;
  THRONG_STATE(source, target, sent)

  void initialize(context& self) {
    while (sent != 400) self.send(target, numbered{++sent});
  }
  void send_next(context& self, const message<numbered>&) {
    if (sent != 100'000) self.send(target, numbered{++sent});
  }
  static constexpr auto cases() { return std::tuple{on<numbered>().then<&source::send_next>()}; }
};

struct sink : tally {
  address origin;
  THRONG_EXTENDS(sink, tally, origin)

  void meet(context&, const message<address>& mail) { origin = mail.content; }
  void acknowledge(context& self, const message<numbered>& mail) {
    take(self, mail);
    self.send(origin, mail.content);
  }
  static constexpr auto cases() {
    return std::tuple{on<address>().then<&sink::meet>(), on<numbered>().then<&sink::acknowledge>()};
  }
};

void stream_through_nomad(model& m) {
  const address last = m.spawn_on<sink>(2);
  m.send(last, m.spawn_on<source>(1, m.spawn_on<nomad>(0, tally{}, last)));
  const auto nomads = m.actors<nomad>();
  m.result("received", [=] { return nomads.sum(&tally::in_order); });
  m.result("passed on", [all = m.actors<sink>()] { return all.sum(&tally::in_order); });
  m.result("astray", [all = m.actors<tally>()] { return all.sum(&tally::astray); });
  m.result("moves", [=] { return nomads.sum(&nomad::moves); });
  m.result("arrivals", [=] { return nomads.sum(&nomad::arrivals); });
}

struct late {
  THRONG_STATE(late)
};

/// Leaves with a timeout set, a promise owed, a message waiting and a delayed one on its way.
struct settler : behavior {
  promise owed;
  std::vector<std::uint32_t> spaces;
  THRONG_STATE(settler, owed, spaces)

  void finish(context& self, const message<late>&) {
    spaces.push_back(self.space());
    if (spaces.size() != 3) return;
    self.reply(owed, numbered{spaces[0] + spaces[1] + spaces[2]});
    self.kill();
  }
  static constexpr auto cases() { return std::tuple{on<late>().then<&settler::finish>()}; }
};

struct emigrant : behavior {
  promise owed;
  THRONG_STATE(emigrant, owed)

  void leave(context& self, const message<numbered>& mail) {
    owed = self.defer(mail);
    self.set_timeout(steps{3});
    self.migrate(2);
  }
  void timeout(context& self) const { self.become<settler>(owed, std::vector{self.space()}); }
  static constexpr auto cases() { return std::tuple{on<numbered>().then<&emigrant::leave>()}; }
};

struct relative : behavior {
  std::uint64_t answer = 0;
  std::uint64_t downs = 0;
  std::uint64_t refusals = 0;
  THRONG_STATE(relative, answer, downs, refusals)

  void initialize(context& self) const {
    const address far = self.spawn_on<emigrant>(1);
    self.watch(far);
    self.send(far, late{});
    self.send(far, late{}, steps{6});
    self.request(far, numbered{});
  }
  void hear(context&, const message<numbered>& mail) { answer = mail->number; }
  void mourn(context& self, const message<down>& death) {
    ++downs;
    self.request(death.sender, numbered{});
  }
  void give_up(context&, const message<no_reply>& mail) { refusals += mail->receiver_died; }
  static constexpr auto cases() {
    return std::tuple{on<numbered>().then<&relative::hear>(), on<down>().then<&relative::mourn>(),
                      on<no_reply>().then<&relative::give_up>()};
  }
};

/// Has a child in the next space, which one in a third space is told to mail at once.
struct introducer : behavior {
  std::uint32_t left = 0;
  address stranger;
  THRONG_STATE(introducer, left, stranger)

  void initialize(context& self) { introduce(self); }
  void again(context& self, const message<late>&) { introduce(self); }
  void introduce(context& self) {
    if (left-- != 0) self.send(stranger, self.spawn_on<tally>(1));
  }
  static constexpr auto cases() { return std::tuple{on<late>().then<&introducer::again>()}; }
};

struct greeter : behavior {
  THRONG_STATE(greeter)

  void greet(context& self, const message<address>& mail) const {
    self.send(mail.content, numbered{1});
    self.send(mail.content, numbered{2});
    self.send(mail.sender, late{});
  }
  static constexpr auto cases() { return std::tuple{on<address>().then<&greeter::greet>()}; }
};

struct restless : tally {
  std::uint32_t found_in = 0;
  THRONG_EXTENDS(restless, tally, found_in)

  void initialize(context& self) const { self.migrate(2); }
  void look(context& self, const message<late>&) { found_in = self.space(); }
  static constexpr auto cases() { return std::tuple{on<late>().then<&restless::look>()}; }
};

const settings each_kind_of_run[] = {
    {.threads = 2},
    {.threads = 2, .clock = clock_kind::real, .step_seconds = 0.002},
    {.threading = threading_kind::active, .clock = clock_kind::real, .step_seconds = 0.002}};

/// Runs a model on three spaces until it is quiet, under each kind of run.
void on_three_spaces(const model_function& build, const auto& check) {
  for (const settings& options : each_kind_of_run) {
    CAPTURE(options.clock);
    CAPTURE(options.threading);
    in_spaces(jittery_networks(3, 7), options, [&](settings mine) {
      simulation run{build, std::move(mine)};
      run.run_until_quiet();
      check(run);
      return true;
    });
  }
}

}  // namespace

TEST_CASE("100,000 messages to and from an actor that migrates 100 times arrive once, in order") {
  on_three_spaces(stream_through_nomad, [](const simulation& run) {
    CHECK(whole_result(run, "received") == 100'000);
    CHECK(whole_result(run, "passed on") == 100'000);
    CHECK(whole_result(run, "astray") == 0);
    CHECK(whole_result(run, "moves") == 100);
    CHECK(whole_result(run, "arrivals") == 100);
    CHECK(run.totals().dead_letters == 0);
  });
}

TEST_CASE("a migrant takes along its timeouts, promises, watchers, and waiting and delayed mail") {
  const auto build = [](model& m) {
    m.spawn<relative>();
    const auto all = m.actors<relative>();
    m.result("spaces", [=] { return all.sum(&relative::answer); });
    m.result("downs", [=] { return all.sum(&relative::downs); });
    m.result("refusals", [=] { return all.sum(&relative::refusals); });
  };
  on_three_spaces(build, [](const simulation& run) {
    CHECK(whole_result(run, "spaces") == 2 + 2 + 2);
    CHECK(whole_result(run, "downs") == 1);
    CHECK(whole_result(run, "refusals") == 1);
    CHECK(run.totals().actors == 1);
  });
}

TEST_CASE("mail that overtakes its receiver's birth is kept for it") {
  const auto build = [](model& m) {
    m.spawn_on<introducer>(0, 200U, m.spawn_on<greeter>(2));
    m.result("greetings", [all = m.actors<tally>()] { return all.sum(&tally::in_order); });
  };
  on_three_spaces(build, [](const simulation& run) {
    CHECK(whole_result(run, "greetings") == 400);
    CHECK(run.totals().dead_letters == 0);
  });
}

TEST_CASE("an actor may migrate during set-up") {
  const auto build = [](model& m) {
    const address early = m.spawn_on<restless>(1);
    m.settle();
    m.send(early, late{}, steps{2});
    m.result("space", [all = m.actors<restless>()] { return all.sum(&restless::found_in); });
  };
  on_three_spaces(build, [](const simulation& run) { CHECK(whole_result(run, "space") == 2); });
}

}  // namespace throng::test
