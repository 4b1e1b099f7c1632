// What the spaces of a job do together: stop, fail, lose one, read each other and share the work.

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <doctest/doctest.h>

#include "examples/models.hpp"
#include "test/engine/runs.hpp"
#include "test/spaces/in_spaces.hpp"

namespace throng::test {
namespace {

using namespace std::chrono_literals;
using doctest::Contains;

using chore = std::function<void(context&)>;

struct ticker : behavior {
  std::uint64_t ticks = 0;
  double weight = 0;
  THRONG_STATE(ticker, ticks, weight)
  static constexpr steps period{1};

  void initialize(context& self) { weight = self.random().uniform(-1e9, 1e9); }
  void timeout(context& self) {
    ++ticks;
    self.shared<chore>()(self);
  }
};

model_function tickers(std::uint64_t count, const chore& work) {
  return [=](model& m) {
    m.share(work);
    m.spawn_many<ticker>(count, per_block{2});
    m.result("weight", [all = m.actors<ticker>()] { return all.sum(&ticker::weight); });
  };
}

void rest(context& /*self*/) {}

/// The text of the `Error` in each space.
template <class Error>
auto errors_of(std::vector<std::shared_ptr<network>> networks, const settings& options,
               const model_function& build) {
  return in_spaces(std::move(networks), options, [&](settings mine) {
    return text_thrown<Error>([&] { simulation{build, std::move(mine)}.run_until_quiet(); });
  });
}

const settings real_time{.threads = 1, .clock = clock_kind::real, .step_seconds = 0.001};

struct question {
  THRONG_STATE(question)
};

/// Has no case, so it answers nothing while it lives.
struct mute : behavior {
  std::optional<std::uint32_t> moves_to;
  THRONG_STATE(mute, moves_to)

  void initialize(context& self) const {
    if (moves_to) self.migrate(*moves_to);
  }
};

struct guard : behavior {
  std::vector<address> wards;
  std::string cause;
  std::uint64_t downs = 0;
  std::uint64_t refusals = 0;
  THRONG_STATE(guard, wards, cause, downs, refusals)

  void initialize(context& self) const {
    for (const address ward : wards) {
      self.watch(ward);
      self.request(ward, question{});
    }
    self.set_timeout(steps{5});
    self.set_idle_timeout(steps{60'000});
  }
  void timeout(context& self) const { self.shared<chore>()(self); }
  void idle(context& /*self*/) const {}
  void mourn(context& self, const message<down>& death) {
    cause = death->cause;
    if (++downs <= wards.size()) self.request(death.sender, question{});
    self.cancel_idle_timeout();
  }
  void give_up(context&, const message<no_reply>&) { ++refusals; }
  static constexpr auto cases() {
    return std::tuple{on<down>().then<&guard::mourn>(), on<no_reply>().then<&guard::give_up>()};
  }
};

}  // namespace

TEST_CASE("a failure in one space is the same failure in all") {
  const auto fail_late = tickers(12, [](context& self) {
    if (self.now() >= 3) throw std::runtime_error("ouch");
  });
  const auto alone = errors_of<run_error>(in_process_networks(1), {}, fail_late);
  CHECK(alone[0] == "seed 0, step 3, actor 32769.0 (ticker): ouch");
  CHECK(errors_of<run_error>(jittery_networks(3, 1), {}, fail_late) == std::vector(3, alone[0]));
  for (const auto& text : errors_of<run_error>(jittery_networks(3, 1), real_time, fail_late)) {
    CHECK(text.c_str() == Contains("(ticker): ouch"));
  }
}

TEST_CASE("an input that one space cannot read ends them all") {
  std::atomic<int> calls = 0;
  const auto texts = errors_of<input_error>(in_process_networks(3), {}, [&](model&) {
    if (++calls == 2) throw input_error("no such file");
  });
  CHECK(texts == std::vector<std::string>(3, "no such file"));
}

TEST_CASE("a cut link ends the run in every space, wherever it falls") {
  for (std::uint64_t seed = 0; seed != 30; ++seed) {
    CAPTURE(seed);
    const auto texts =
        errors_of<run_error>(in_process_networks(3, {.seed = seed, .cut_within = 20}),
                             {.threads = 1}, tickers(12, rest));
    for (const auto& text : texts) CHECK(text.c_str() == Contains("is lost"));
  }
}

TEST_CASE("a space that ends its run early is named") {
  const auto texts = in_spaces(2, {}, [](settings mine) {
    const unsigned rank = mine.links->rank();
    simulation run{tickers(4, rest), std::move(mine)};
    return text_thrown<run_error>([&] {
      if (rank == 0) run.do_all(5);
    });
  });
  CHECK(texts[0].c_str() == Contains("space 1"));
}

TEST_CASE("stopping one space stops all at one step, and they can go on") {
  for (const settings& options : {settings{}, real_time}) {
    CAPTURE(options.clock);
    const auto reached = in_spaces(jittery_networks(3, 2), options, [](settings mine) {
      const unsigned rank = mine.links->rank();
      simulation run{tickers(6, rest), std::move(mine)};
      const std::jthread stopper{[&] {
        while (run.step() < 5) std::this_thread::yield();
        if (rank == 2) run.stop();
      }};
      run.run_until_quiet();
      const std::uint64_t stopped_at = run.step();
      run.do_all(3);
      CHECK(run.step() == stopped_at + 3);
      return stopped_at;
    });
    CHECK(reached == std::vector(3, reached[0]));
  }
}

TEST_CASE("any space can read all actors by itself, in the same order and to the same sum") {
  const auto read = [](unsigned spaces) {
    return in_spaces(
               jittery_networks(spaces, 3), {},
               [spaces](settings mine) {
                 const bool reads = mine.links->rank() + 1 == spaces;
                 std::optional<census<ticker>> all;
                 std::vector<double> seen;
                 const auto build = [&](model& m) {
                   tickers(101, rest)(m);
                   all = m.actors<ticker>();
                   m.settle();
                   all->for_each([&](address, const ticker& one) { seen.push_back(one.weight); });
                   seen.push_back(all->sum(&ticker::weight));
                   m.spawn_many<ticker>(7);
                 };
                 simulation run{build, std::move(mine)};
                 for (int round = 0; round != 3; ++round) {
                   run.do_all(2);
                   seen.push_back(std::get<double>(run.results()[0].second));
                   if (!reads) continue;
                   CHECK(all->sum(&ticker::weight) == seen.back());
                   all->for_each(
                       [&](address, const ticker& one) { seen.push_back(double(one.ticks)); });
                 }
                 return seen;
               })
        .back();
  };
  CHECK(read(4) == read(1));
}

TEST_CASE("blocks leave a slow space, and the digest stays") {
  const auto build = tickers(
      48, [](context& self) { std::this_thread::sleep_for(self.space() == 1 ? 1ms : 0ms); });
  const auto run_on = [&](unsigned spaces, bool balance) {
    return in_spaces(spaces, {.threads = 1, .balance = balance},
                     [&](settings mine) {
                       simulation run{build, std::move(mine)};
                       run.do_all(20);
                       return std::pair{run.digest(), run.per_space().back().actors};
                     })
        .front();
  };
  const auto digest = run_on(1, true).first;
  CHECK(run_on(2, false) == std::pair{digest, std::uint64_t{24}});
  const auto balanced = run_on(2, true);
  CHECK(balanced.first == digest);
  CHECK(balanced.second < 24);
}

TEST_CASE("each space reports its share of the actors and of the mail") {
  const settings options{.arguments = {{"actors", "8192"}, {"tokens", "8192"}}, .balance = false};
  in_spaces(2, options, [](settings mine) {
    simulation run{examples::ring, std::move(mine)};
    run.do_all(10);
    const auto spaces = run.per_space();
    CHECK(spaces.size() == 2);
    for (const space_figures& each : spaces) {
      CHECK(each.most_live == 4096);
      CHECK(each.local_share == doctest::Approx(4095.0 / 4096));
      CHECK(each.bytes_sent > 0);
      CHECK(each.compute_seconds > 0);
    }
    return true;
  });
}

TEST_CASE("under the real clock the watchers of a lost space are told, and the run goes on") {
  auto networks = jittery_networks(3, 4);
  const std::weak_ptr<network> victim = networks[2];
  const chore cut = [&](context&) { victim.lock()->drop(0); };
  const auto build = [&](model& m) {
    m.share(cut);
    const std::vector wards{m.spawn_on<mute>(2), m.spawn_on<mute>(0, 2U), m.spawn_on<mute>(2, 0U)};
    m.spawn_on<guard>(1, wards);
    m.spawn_on<mute>(1);
    const auto guards = m.actors<guard>();
    m.result("downs", [=] { return guards.sum(&guard::downs); });
    m.result("refusals", [=] { return guards.sum(&guard::refusals); });
  };
  const auto texts = in_spaces(std::move(networks), real_time, [&](settings mine) {
    return text_thrown<run_error>([&] {
      simulation run{build, std::move(mine)};
      run.run_until_quiet();
      CHECK(whole_result(run, "downs") == 3);
      CHECK(whole_result(run, "refusals") == 6);
      CHECK(run.totals().actors == 2);
      CHECK(run.per_space().size() == 2);
    });
  });
  CHECK(texts[0] == "nothing was thrown");
  CHECK(texts[1] == "nothing was thrown");
  CHECK(texts[2].c_str() == Contains("is lost"));
}

TEST_CASE("under the real clock a lost space that nobody watches ends the run") {
  auto networks = in_process_networks(3);
  const std::weak_ptr<network> victim = networks[2];
  const auto build = tickers(6, [&](context& self) {
    if (self.space() == 2) victim.lock()->drop(1);
  });
  for (const auto& text : errors_of<run_error>(std::move(networks), real_time, build)) {
    CHECK(text.c_str() == Contains("is lost"));
  }
}

}  // namespace throng::test
