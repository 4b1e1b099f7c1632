#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "throng/throng.hpp"

namespace throng::test {
namespace {

struct note {
  int author = 0;
  int serial = 0;
  THRONG_STATE(note, author, serial)
  auto operator<=>(const note&) const = default;
};

using notes = std::vector<note>;

struct listener : behavior {
  std::vector<notes> by_step;
  THRONG_STATE(listener, by_step)

  void hear(context& self, const message<note>& mail) {
    by_step.resize(self.now() + 1);
    by_step.back().push_back(mail.content);
  }
  static constexpr auto cases() { return std::tuple{on<note>().then<&listener::hear>()}; }
};

/// In step t it sends notes 3t and 3t + 2, and between them 3t + 1, which takes a step longer.
struct talker : behavior {
  address to;
  note next;
  THRONG_STATE(talker, to, next)
  static constexpr steps period{1};

  void initialize(context& self) { timeout(self); }
  void timeout(context& self) {
    for (const int delay : {1, 2, 1}) {
      self.send(to, next, steps{delay});
      ++next.serial;
    }
  }
};

constexpr int talkers = 16;
constexpr int last_step = 40;
constexpr note from_model{-1, 0};

std::vector<notes> overhear(const settings& options) {
  std::optional<census<listener>> listeners;
  const auto talk = [&](model& m) {
    m.add_scheduler("backwards", [](const mail_route& route) { return ~route.sender.bits; });
    m.add_scheduler("all tied", [](const mail_route&) { return std::uint64_t{7}; });
    const address to = m.spawn<listener>();
    const auto numbered = [to](std::uint64_t index, const population&) {
      return make<talker>(to, note{static_cast<int>(index), 0});
    };
    m.spawn_many<talker>(talkers, numbered, per_block{4});
    m.send(to, from_model);
    listeners = m.actors<listener>();
  };
  simulation run{talk, options};
  run.do_all(last_step);
  std::vector<notes> heard;
  listeners->for_each([&](address, const listener& one) { heard = one.by_step; });
  return heard;
}

std::vector<notes> fifo_order() {
  std::vector<notes> by_step{{}, {from_model}};
  by_step.resize(last_step + 1);
  for (int step = 1; step <= last_step; ++step) {
    notes& due = by_step[static_cast<std::size_t>(step)];
    for (int author = 0; step > 1 && author < talkers; ++author) {
      due.push_back({author, 3 * (step - 2) + 1});
    }
    for (int author = 0; author < talkers; ++author) {
      due.insert(due.end(), {{author, 3 * (step - 1)}, {author, 3 * (step - 1) + 2}});
    }
  }
  return by_step;
}

std::vector<notes> by_author(std::vector<notes> by_step, auto before) {
  for (notes& due : by_step) std::ranges::stable_sort(due, before, &note::author);
  return by_step;
}

struct term {
  double value = 0;
  THRONG_STATE(term, value)
};

struct giver : behavior {
  address to;
  term gift;
  THRONG_STATE(giver, to, gift)
  void initialize(context& self) const { self.send(to, gift); }
};

struct adder : behavior {
  double sum = 0;
  THRONG_STATE(adder, sum)
  void add(context&, const message<term>& mail) { sum += mail->value; }
  static constexpr auto cases() { return std::tuple{on<term>().then<&adder::add>()}; }
};

double fragile_sum(const settings& options) {
  const auto give = [](model& m) {
    const address to = m.spawn<adder>();
    for (const double value : {1e16, 1.0, -1e16}) {
      m.spawn_placed<giver>(placement::apart, to, term{value});
    }
    m.result("sum", [all = m.actors<adder>()] { return all.sum(&adder::sum); });
  };
  simulation run{give, options};
  run.run_until_quiet();
  CHECK(run.totals().messages == 3);
  return std::get<double>(run.results().at(0).second);
}

struct oracle : behavior {
  THRONG_STATE(oracle)
  void answer(context& self, const message<note>& mail) const {
    self.reply(mail, term{});
    self.kill();
  }
  static constexpr auto cases() { return std::tuple{on<note>().then<&oracle::answer>()}; }
};

struct resting : behavior {
  THRONG_STATE(resting)
  void initialize(context& self) const {
    self.set_timeout(steps{2});
    self.set_idle_timeout(steps{3});
  }
  void timeout(context&) const {}
  void idle(context& self) const { self.kill(); }
};

struct pilgrim : behavior {
  address asked;
  THRONG_STATE(pilgrim, asked)
  void initialize(context& self) {
    asked = self.spawn<oracle>();
    self.request(asked, note{});
  }
  void learn(context& self, const message<term>&) const { self.become<resting>(); }
  static constexpr auto cases() { return std::tuple{on<term>().then<&pilgrim::learn>()}; }
};

void check_log(const std::vector<activity>& kinds) {
  std::string log;
  std::optional<census<pilgrim>> pilgrims;
  simulation run{[&](model& m) {
                   m.spawn<pilgrim>();
                   pilgrims = m.actors<pilgrim>();
                 },
                 {.log = kinds, .log_sink = [&](std::string_view lines) { log += lines; }}};
  std::string parent;
  std::string child;
  pilgrims->for_each([&](address who, const pilgrim& one) {
    parent = to_string(who);
    child = to_string(one.asked);
  });
  run.run_until_quiet();

  const std::pair<activity, std::string_view> story[] = {
      {activity::spawn, "0 spawn {2} model {0} as pilgrim\n"},
      {activity::spawn, "0 spawn {0} pilgrim {1} as oracle\n"},
      {activity::send, "0 send {0} pilgrim note to {1}, needs a reply\n"},
      {activity::process, "1 process {1} oracle note from {0}\n"},
      {activity::send, "1 send {1} oracle term to {0}\n"},
      {activity::kill, "1 kill {1} oracle\n"},
      {activity::process, "2 process {0} pilgrim term from {1}\n"},
      {activity::become, "2 become {0} pilgrim resting\n"},
      {activity::timeout, "4 timeout {0} resting\n"},
      {activity::timeout, "5 timeout {0} resting idle\n"},
      {activity::kill, "5 kill {0} resting\n"}};
  std::string expected;
  for (const auto& [kind, line] : story) {
    if (std::ranges::count(kinds, kind) == 0) continue;
    expected += fmt::format(fmt::runtime(line), parent, child, to_string(address{}));
  }
  CHECK(log == expected);
}

}  // namespace

TEST_CASE("fifo goes by step sent, then sending block, then order of sending") {
  for (const unsigned threads : {1U, 2U, 7U}) CHECK(overhear({.threads = threads}) == fifo_order());
}

TEST_CASE("shuffled draws a fresh order of senders, and keeps each sender's own") {
  const auto heard = overhear({.seed = 1, .threads = 1, .scheduler = "shuffled"});
  CHECK(by_author(heard, std::less{}) == by_author(fifo_order(), std::less{}));

  std::set<std::vector<int>> orders;
  for (const notes& due : heard) {
    std::vector<int> authors;
    for (const note& each : due) authors.push_back(each.author);
    orders.insert(authors);
  }
  CHECK(orders.size() == heard.size());

  CHECK(overhear({.seed = 1, .threads = 2, .scheduler = "shuffled"}) == heard);
  CHECK(overhear({.seed = 1, .threads = 7, .scheduler = "shuffled", .verify = true}) == heard);
  CHECK(overhear({.seed = 2, .threads = 1, .scheduler = "shuffled"}) != heard);
}

TEST_CASE("a user's scheduler ranks the senders, and ties go as under fifo") {
  CHECK(overhear({.threads = 3, .scheduler = "backwards"}) ==
        by_author(fifo_order(), std::greater{}));
  CHECK(overhear({.threads = 3, .scheduler = "all tied"}) == fifo_order());
  CHECK_THROWS_WITH_AS(overhear({.scheduler = "lifo"}),
                       "unknown scheduler 'lifo': there are all tied, backwards, fifo, shuffled",
                       input_error);
}

TEST_CASE("a sum that depends on the order of mail is the same on every layout") {
  std::set<double> shuffled_sums;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    const double sum = fragile_sum({.seed = seed, .threads = 1, .scheduler = "shuffled"});
    shuffled_sums.insert(sum);
    for (const unsigned threads : {1U, 2U, 7U}) {
      settings options{.seed = seed, .threads = threads, .verify = threads == 2};
      CHECK(fragile_sum(options) == 0);
      options.scheduler = "shuffled";
      CHECK(fragile_sum(options) == sum);
    }
  }
  // The 1 is rounded away unless it comes last.
  CHECK(shuffled_sums == std::set<double>{0, 1});
}

TEST_CASE("the activity log has the kinds that are asked for, in order") {
  std::vector<activity> all;
  check_log(all);
  for (std::size_t kind = 0; kind < activity_names.size(); ++kind) {
    check_log({all.emplace_back(static_cast<activity>(kind))});
  }
  check_log(all);
}

TEST_CASE("the activity log is the same on any number of threads") {
  const auto log_on = [](unsigned threads) {
    std::string log;
    overhear({.threads = threads,
              .log = {activity::send, activity::process, activity::timeout},
              .log_sink = [&](std::string_view lines) { log += lines; }});
    return log;
  };
  const std::string log = log_on(1);
  CHECK(log.ends_with('\n'));
  CHECK((log == log_on(7)));
}

}  // namespace throng::test
