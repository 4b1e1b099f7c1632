#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <ctime>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <stdexcept>
#include <thread>
#include <utility>

#include <doctest/doctest.h>

#include "test/engine/runs.hpp"
#include "throng/schedulers/workers.hpp"
#include "throng/throng.hpp"

namespace throng::test {
namespace {

using namespace std::chrono_literals;

constexpr clock_kind both_clocks[] = {clock_kind::steps, clock_kind::real};
constexpr threading_kind both_threadings[] = {threading_kind::passive, threading_kind::active};

struct sleeper : behavior {
  steps nap;
  std::uint64_t woke_at = 0;
  THRONG_STATE(sleeper, nap, woke_at)

  void initialize(context& self) const { self.set_timeout(nap); }
  void timeout(context& self) { woke_at = self.now(); }
};

model_function one_nap(std::int64_t length) {
  return [length](model& m) {
    m.spawn<sleeper>(steps{length});
    m.result("woke at", [all = m.actors<sleeper>()] { return all.sum(&sleeper::woke_at); });
  };
}

struct metronome : behavior {
  THRONG_STATE(metronome)
  static constexpr steps period{1};
  void timeout(context&) const {}
};

struct numbered {
  int serial = 0;
  THRONG_STATE(numbered, serial)
};

std::int64_t wall_microseconds() {
  return std::chrono::steady_clock::now().time_since_epoch() / 1us;
}

/// Waits by timeout, by idle timeout and by delayed mail in turn, with steps of a millisecond.
struct stopwatch : behavior {
  int length = 0;
  std::int64_t started = 0;
  int waits = 0;
  THRONG_STATE(stopwatch, length, started, waits)

  void initialize(context& self) {
    started = wall_microseconds();
    if (waits % 3 == 0) self.set_timeout(steps{length});
    if (waits % 3 == 1) self.set_idle_timeout(steps{length});
    if (waits % 3 == 2) self.send(self.address(), numbered{}, steps{length});
  }
  void timeout(context& self) {
    // Either clock may round by a microsecond.
    if (wall_microseconds() - started < length * 1000 - 1) throw std::runtime_error("too early");
    self.cancel_idle_timeout();
    if (++waits < 9) initialize(self);
  }
  void idle(context& self) { timeout(self); }
  void hear(context& self, const message<numbered>&) { timeout(self); }
  static constexpr auto cases() { return std::tuple{on<numbered>().then<&stopwatch::hear>()}; }
};

/// Sends its numbers in bursts, and so over many turns.
struct source : behavior {
  address to;
  int sent = 0;
  THRONG_STATE(source, to, sent)

  void initialize(context& self) {
    // The first burst is more than one turn takes.
    for (int left = sent == 0 ? 4500 : 10; left > 0; --left) self.send(to, numbered{sent++});
    if (sent < 5000) self.send(self.address(), numbered{});
  }
  void resume(context& self, const message<numbered>&) { initialize(self); }
  static constexpr auto cases() { return std::tuple{on<numbered>().then<&source::resume>()}; }
};

struct sink : behavior {
  std::map<address, int> next;
  THRONG_STATE(sink, next)

  void take(context&, const message<numbered>& mail) {
    if (mail->serial != next[mail.sender]++) throw std::runtime_error("out of order");
  }
  static constexpr auto cases() { return std::tuple{on<numbered>().then<&sink::take>()}; }
};

/// A barrier that gives up, so that a fault fails the test and does not hang it.
struct meeting {
  std::size_t expected = 0;
  std::set<std::thread::id> threads = {};
  std::mutex mutex = {};
  std::condition_variable arrival = {};

  void attend() {
    std::unique_lock lock{mutex};
    threads.insert(std::this_thread::get_id());
    arrival.notify_all();
    if (!arrival.wait_for(lock, 30s, [this] { return threads.size() == expected; })) {
      throw std::runtime_error("the others never came");
    }
  }
};

struct guest : behavior {
  THRONG_STATE(guest)
  void initialize(context& self) const { self.set_timeout(steps{1}); }
  void timeout(context& self) const { self.shared<meeting*>()->attend(); }
};

/// How many threads the guests held at once.
std::size_t meet(std::size_t expected, const settings& options, const model_function& invite) {
  meeting place{expected};
  const auto build = [&](model& m) {
    m.share(&place);
    invite(m);
  };
  simulation{build, options}.run_until_quiet();
  return place.threads.size();
}

struct breeder : behavior {
  THRONG_STATE(breeder)
  void initialize(context& self) const { self.spawn_placed<breeder>(placement::active); }
};

}  // namespace

TEST_CASE("the step clock skips the steps in which nothing is due") {
  constexpr std::int64_t far = 1'000'000'000'000;
  simulation run{one_nap(far)};
  run.do_all(far - 1);
  CHECK(run.step() == far - 1);
  CHECK(whole_result(run, "woke at") == 0);
  run.run_until_quiet();
  CHECK(run.step() == far);
  CHECK(whole_result(run, "woke at") == far);
  run.do_all(far);
  CHECK(run.step() == 2 * far);
}

TEST_CASE("under the real clock no timeout or delay is early") {
  for (const auto threading : both_threadings) {
    const auto build = [](model& m) {
      for (const int length : {1, 2, 3, 7}) m.spawn<stopwatch>(length);
      m.result("waits", [all = m.actors<stopwatch>()] { return all.sum(&stopwatch::waits); });
    };
    simulation run{build,
                   {.threading = threading, .clock = clock_kind::real, .step_seconds = 1e-3}};
    run.run_until_quiet();
    CHECK(whole_result(run, "waits") == 4 * 9);
    CHECK(run.step() >= 7 * 9);
  }
}

TEST_CASE("under the real clock mail arrives once and in each sender's order") {
  const auto build = [](model& m) {
    const address to = m.spawn<sink>();
    for (int i = 0; i < 3; ++i) m.spawn_placed<source>(placement::apart, to);
  };
  for (const auto threading : both_threadings) {
    for (const char* order : {"fifo", "shuffled"}) {
      simulation run{
          build,
          {.threads = 3, .threading = threading, .clock = clock_kind::real, .scheduler = order}};
      run.run_until_quiet();
      CHECK(run.totals() == totals{.actors = 4, .messages = 3 * (5000 + 50)});
    }
  }
}

TEST_CASE("the real clock ends when all is quiet, or else after its steps") {
  simulation quiet{one_nap(3), {.clock = clock_kind::real, .step_seconds = 1e-3}};
  quiet.do_all(1'000'000'000);
  CHECK(whole_result(quiet, "woke at") >= 3);
  CHECK(quiet.digest() == std::nullopt);

  simulation waiting{one_nap(1'000'000'000), {.clock = clock_kind::real, .step_seconds = 1e-3}};
  const std::int64_t started = wall_microseconds();
  waiting.do_all(20);
  CHECK(wall_microseconds() - started >= 20'000);
  CHECK(waiting.step() == 20);
  CHECK(whole_result(waiting, "woke at") == 0);
}

TEST_CASE("the real clock does not spin while it waits") {
  simulation run{one_nap(40), {.threads = 4, .clock = clock_kind::real, .step_seconds = 0.01}};
  const std::clock_t started = std::clock();
  run.run_until_quiet();
  CHECK(std::clock() - started < CLOCKS_PER_SEC / 5);
  CHECK(whole_result(run, "woke at") >= 40);
}

TEST_CASE("another thread can stop an endless run, which can then go on") {
  const model_function busy = [](model& m) { m.spawn<metronome>(); };
  const std::pair<model_function, clock_kind> endless[] = {
      {busy, clock_kind::steps}, {busy, clock_kind::real}, {one_nap(1 << 30), clock_kind::real}};
  for (const auto& [build, clock] : endless) {
    simulation run{build, {.clock = clock, .step_seconds = 1e-3}};
    std::jthread stopper{[&run](const std::stop_token& ended) {
      while (run.step() < 5 && !ended.stop_requested()) std::this_thread::sleep_for(1ms);
      run.stop();
    }};
    run.run_until_quiet();
    const std::uint64_t stopped_at = run.step();
    CHECK(stopped_at >= 5);
    run.do_all(3);
    CHECK(run.step() == stopped_at + 3);
  }
}

TEST_CASE("active actors have a thread each, and may block on one another") {
  for (const clock_kind clock : both_clocks) {
    const settings active{.threads = 1, .threading = threading_kind::active, .clock = clock};
    CHECK(meet(2, active, [](model& m) {
            m.spawn<guest>();
            m.spawn<guest>();
          }) == 2);
    CHECK(meet(20, active, [](model& m) { m.spawn_many<guest>(20); }) == 20);
    CHECK(meet(6, active, [](model& m) { m.spawn_grid<guest>(torus{3, 2}, moore); }) == 6);
  }
}

TEST_CASE("one active actor may block on a passive one that has the only worker") {
  for (const clock_kind clock : both_clocks) {
    CHECK(meet(2, {.threads = 1, .clock = clock}, [](model& m) {
            m.spawn<guest>();
            m.spawn_placed<guest>(placement::active);
          }) == 2);
  }
}

TEST_CASE("threads that are all still busy when they are dismissed end with their run") {
  std::atomic<int> finished = 0;
  {
    detail::workers staff{1};
    for (int i = 0; i != 200; ++i) {
      staff.hire_dedicated()->post([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds{200});
        ++finished;
      });
    }
  }
  CHECK(finished == 200);
}

TEST_CASE("more active actors than the limit are refused, with the way out") {
  const auto crowd = [](std::uint64_t count) {
    return simulation{[count](model& m) { m.spawn_many<metronome>(count); },
                      {.threading = threading_kind::active, .max_active = 8}};
  };
  CHECK(crowd(8).totals().actors == 8);
  CHECK_THROWS_WITH_AS(crowd(9),
                       "too many active actors: each needs a thread, 9 or more are asked for, and "
                       "the limit is 8; use passive threading, or raise max-active",
                       resource_error);

  for (const clock_kind clock : both_clocks) {
    simulation run{[](model& m) { m.spawn<breeder>(); }, {.clock = clock, .max_active = 8}};
    CHECK_THROWS_WITH_AS(run.run_until_quiet(), doctest::Contains("the limit is 8"),
                         resource_error);
  }
}

}  // namespace throng::test
