// What paging keeps awake, how often it loads, and what it refuses.

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

#include <doctest/doctest.h>

#include "test/engine/runs.hpp"
#include "test/support/scratch_folder.hpp"
#include "throng/throng.hpp"

namespace throng::test {
namespace {

std::atomic<std::uint64_t> slabs_made = 0;

/// Each load of a tile makes its places anew.
struct slab : place {
  slab() { ++slabs_made; }
  THRONG_STATE(slab)
};

struct stroller : agent<slab> {
  THRONG_STATE(stroller)

  void stroll(agent_context<slab>& self) const {
    self.migrate(self.random().pick(self.neighbors(moore)));
  }
};

TEST_CASE("with room for a tenth of those who all act, a tile is loaded about once a step") {
  constexpr std::uint64_t place_count = 160 * 160;
  const auto build = [](model& m) {
    const auto land = m.places<slab>(torus{160, 160}, per_block{256});
    const auto crowd = m.agents<stroller>(land, scattered(place_count));
    m.each_step([=] { crowd.call_all<&stroller::stroll>(); });
  };
  simulation run{build, {.threads = 2, .max_live = 2 * place_count / 10}};
  slabs_made = 0;
  run.do_all(20);
  CHECK(slabs_made > 15 * place_count);
  CHECK(slabs_made < 21 * place_count);
  CHECK(run.totals().actors == 2 * place_count);
}

struct lump {
  std::vector<std::uint64_t> noise;
  THRONG_STATE(lump, noise)
};

lump lump_of(std::uint64_t key, std::size_t words) {
  lump made;
  for (auto random = random_for(key); made.noise.size() != words;)
    made.noise.push_back(random.bits());
  return made;
}

/// Holds what no estimate of its size can see, and checks it whenever it wakes.
struct hoarder : behavior {
  std::uint64_t key = 0;
  lump hoard;
  std::uint64_t checks = 0;
  THRONG_STATE(hoarder, key, hoard, checks)

  void initialize(context& self) {
    hoard = lump_of(key, 2048);
    self.set_timeout(steps{1 + key / 16});
  }
  void timeout(context& /*self*/) { checks += hoard.noise == lump_of(key, 2048).noise ? 1U : 0U; }
};

void hoarders(model& m) {
  m.spawn_many<hoarder>(
      256, [](std::uint64_t nth, auto&) { return make<hoarder>(nth); }, per_block{16});
  m.result("checks", [all = m.actors<hoarder>()] { return all.sum(&hoarder::checks); });
}

TEST_CASE("a timer wakes a block from disk, and the spill files have no names") {
  const scratch_folder folder;
  simulation run{hoarders, {.threads = 2, .max_live = 16, .spill_dir = folder.path()}};
  run.run_until_quiet();
  CHECK(run.step() == 16);
  const space_figures figures = run.per_space().at(0);
  CHECK(figures.most_live == 16);
  CHECK(figures.parked == 240);
  CHECK(figures.most_live == 16);
  CHECK(figures.bytes_spilled >= 240 * 2048 * sizeof(std::uint64_t));
  CHECK(whole_result(run, "checks") == 256);
  CHECK(folder.names().empty());
}

TEST_CASE("a disk that cannot be written is named") {
  const scratch_folder folder;
  const auto run = [&] {
    simulation{hoarders, {.max_live = 16, .spill_dir = folder.path("absent")}};
  };
  CHECK_THROWS_WITH_AS(run(), doctest::Contains("absent: No such file or directory"), run_error);
}

struct drain : behavior {
  std::uint64_t in_order = 0;
  THRONG_STATE(drain, in_order)

  void take(context& /*self*/, const message<lump>& mail) {
    in_order += mail->noise == lump_of(in_order, 128).noise ? 1U : 0U;
  }
  static constexpr auto cases() { return std::tuple{on<lump>().then<&drain::take>()}; }
};

TEST_CASE("a flood of mail from one turn to one actor goes through the disk, once and in order") {
  constexpr std::uint64_t count = 16'000;
  const auto build = [](model& m) {
    const address sink = m.spawn<drain>();
    for (std::uint64_t nth = 0; nth != count; ++nth) m.send(sink, lump_of(nth, 128));
    m.result("in order", [all = m.actors<drain>()] { return all.sum(&drain::in_order); });
  };
  simulation run{build, {.threads = 1, .max_memory = 8 << 20}};
  run.run_until_quiet();
  CHECK(whole_result(run, "in order") == count);
  CHECK(run.per_space().at(0).bytes_spilled > (10 << 20));
}

struct meadow : place {
  THRONG_STATE(meadow)
};

std::vector<address> herders_heard;

struct herder : agent<meadow> {
  THRONG_STATE(herder)

  void initialize(agent_context<meadow>& self) const {
    for (int nth = 0; nth != 2; ++nth) self.send(self.address(), lump{});
  }
  void hear(agent_context<meadow>& self, const message<lump>& /*mail*/) const {
    herders_heard.push_back(self.address());
  }
  static constexpr auto cases() { return std::tuple{on<lump>().then<&herder::hear>()}; }
};

TEST_CASE("ranked mail goes receiver by receiver on a crowded tile, sorted in memory or on disk") {
  constexpr std::size_t count = 40'000;
  const auto heard_under = [](std::uint64_t cap) {
    herders_heard.clear();
    simulation run{
        [](model& m) { m.agents<herder>(m.places<meadow>(torus{4, 4}), scattered(count)); },
        {.threads = 1, .scheduler = "shuffled", .max_memory = cap}};
    run.do_all(1);
    return herders_heard;
  };
  std::vector<address> heard = heard_under(0);
  CHECK(heard.size() == 2 * count);
  CHECK((heard == heard_under(1 << 30)));
  heard.erase(std::unique(heard.begin(), heard.end()), heard.end());
  CHECK(heard.size() == count);
}

TEST_CASE("a cap that is too small is refused with the smallest that works") {
  using doctest::Contains;
  CHECK_THROWS_WITH_AS(simulation(hoarders, {.max_live = 15}),
                       Contains("the smallest that works is 16"), input_error);
  const auto town = [](model& m) {
    m.agents<stroller>(m.places<slab>(torus{200, 100}, activation::sequential), scattered(5));
  };
  CHECK_THROWS_WITH_AS(simulation(town, {.max_live = 20'000}),
                       Contains("the smallest that works is 20005"), input_error);
  CHECK_NOTHROW(simulation(town, {.max_live = 20'005}));
  CHECK_THROWS_WITH_AS(simulation(town, {.max_memory = 1000}),
                       Contains("the smallest that works is 1 MiB"), input_error);
  CHECK_NOTHROW(simulation(town, {.max_memory = 1 << 20}));
  CHECK_THROWS_WITH_AS(simulation(hoarders, {.clock = clock_kind::real, .max_live = 16}),
                       Contains("need the step clock"), input_error);
}

// A sanitizer's allocator does not say what it has handed out.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE("what fields allocate counts at set-up, though no block has had to be parked") {
  // 128 hoards of 16 KiB, and a little more, three times.
  const auto build = [](model& m) { m.spawn_many<hoarder>(128); };
  CHECK_THROWS_WITH_AS(simulation(build, {.max_memory = 5 << 20}),
                       doctest::Contains("the smallest that works is 7 MiB"), input_error);
  CHECK_NOTHROW(simulation(build, {.max_memory = 7 << 20}));
}
#endif

struct emigrant : behavior {
  THRONG_STATE(emigrant)

  void initialize(context& self) const { self.set_timeout(steps{1}); }
  void timeout(context& self) const { self.migrate(0); }
};

TEST_CASE("migrants are parked as they leave, and not only after their next turn") {
  simulation run{[](model& m) { m.spawn_many<emigrant>(256, per_block{16}); }, {.max_live = 16}};
  run.do_all(1);
  CHECK(run.per_space().at(0).parked >= 240);
}

struct steward : behavior {
  services::parking_figures seen;
  THRONG_STATE(steward, seen)

  void initialize(context& self) const {
    self.request(space_address(0), services::set_caps{.max_live = 40});
  }
  void ask(context& self, const message<services::done>& /*mail*/) const {
    self.request(space_address(0), services::get_parking{});
  }
  void note(context& /*self*/, const message<services::parking_figures>& mail) {
    seen = mail.content;
  }
  static constexpr auto cases() {
    return std::tuple{on<services::done>().then<&steward::ask>(),
                      on<services::parking_figures>().then<&steward::note>()};
  }
};

TEST_CASE("an actor can set a cap in mid-run, and read the figures") {
  services::parking_figures seen;
  const auto build = [&](model& m) {
    hoarders(m);
    m.spawn<steward>();
    m.result("seen", [&, all = m.actors<steward>()] {
      return all.sum([&](const steward& one) { return (seen = one.seen).max_live; });
    });
  };
  simulation run{build, {.threads = 1}};
  run.run_until_quiet();
  CHECK(whole_result(run, "checks") == 256);
  CHECK(seen.max_live == 40);
  CHECK(seen.live <= 40);
  CHECK(seen.live + seen.parked == 257);
}

}  // namespace
}  // namespace throng::test
