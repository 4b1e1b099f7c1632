// Runs whose mail or state is far over their cap, and the checkpoints of such runs.

#include <array>
#include <cstdint>
#include <string>
#include <utility>

#include <doctest/doctest.h>

#include "test/spaces/checkpoints/legs.hpp"
#include "test/support/scratch_folder.hpp"

namespace throng::test {
namespace {

constexpr std::uint64_t small_cap = 1 << 20;

struct postcard {
  std::array<std::uint64_t, 64> words = {};
  THRONG_STATE(postcard, words)
};

/// What has come, in a form that shows its order.
struct album {
  std::uint64_t cards = 0;
  std::uint64_t trace = 0;
  THRONG_STATE(album, cards, trace)

  void add(const message<postcard>& mail) {
    ++cards;
    trace = 31 * trace + mail->words[0];
  }
};

struct celebrity : behavior {
  album received;
  THRONG_STATE(celebrity, received)

  void initialize(context& self) const { self.set_timeout(steps{self.random().between(1, 3)}); }
  void timeout(context& self) const {
    if (self.random().chance(0.7)) self.migrate(self.random().below(3U));
  }
  void read(context& /*self*/, const message<postcard>& mail) { received.add(mail); }
  static constexpr auto cases() { return std::tuple{on<postcard>().then<&celebrity::read>()}; }
};

struct fan_club {
  population idols;
};

struct admirer : behavior {
  THRONG_STATE(admirer)
  static constexpr steps period{1};

  void timeout(context& self) const {
    const population& idols = self.shared<fan_club>().idols;
    auto random = self.random();
    for (int cards = 0; cards != 4 && self.now() <= 2; ++cards) {
      const steps delay{random.chance(0.8) ? random.between(1, 2) : random.between(3, 20)};
      self.send(idols[random.below(idols.size())], postcard{{random.bits()}}, delay);
    }
  }
};

TEST_CASE("mail that is many times the cap keeps its order: piled, scattered, ranked and saved") {
  constexpr std::uint64_t admirer_count = 4096;
  for (const std::uint64_t idol_count : {4U, 256U}) {
    const auto build = [&](model& m) {
      m.share(fan_club{m.spawn_many<celebrity>(idol_count, per_block{4})});
      m.spawn_many<admirer>(admirer_count, per_block{128});
      m.result("cards", [all = m.actors<celebrity>()] {
        return all.sum([](const celebrity& one) { return one.received.cards; });
      });
    };
    for (const char* const scheduler : {"fifo", "shuffled"}) {
      CAPTURE(idol_count);
      CAPTURE(scheduler);
      const settings roomy{.scheduler = scheduler};
      const standing midway = run_leg(build, roomy, {2});
      const standing unbroken = run_leg(build, roomy, {22});
      CHECK(std::get<std::int64_t>(unbroken.results.at(0).second) == 8 * admirer_count);

      settings tight = roomy;
      tight.max_memory = small_cap;
      CHECK(run_leg(build, tight, {22}) == unbroken);
      const scratch_folder folder;
      CHECK(run_leg(build, tight, {2, folder.path(), 3}) == midway);
      tight.resume = folder.path();
      CHECK(run_leg(build, tight, {22, "", 2}) == unbroken);
    }
  }
}

struct street : place {
  address last_caller;
  THRONG_STATE(street, last_caller)
};

struct pen_pal : agent<street> {
  album received;
  THRONG_STATE(pen_pal, received)

  void write(agent_context<street>& self) const {
    const address pal = std::exchange(self.here().last_caller, self.address());
    auto random = self.random();
    self.send(pal ? pal : self.address(), postcard{{random.bits()}}, steps{random.between(1, 2)});
    self.migrate({random.between(-30, 30), random.between(-30, 30)});
  }
  void read(agent_context<street>& /*self*/, const message<postcard>& mail) { received.add(mail); }
  static constexpr auto cases() { return std::tuple{on<postcard>().then<&pen_pal::read>()}; }
};

TEST_CASE("so does the mail of agents, whose tiles are parked before it is posted") {
  const auto build = [](model& m) {
    const auto land = m.places<street>(torus{64, 64}, per_block{64});
    const auto pals = m.agents<pen_pal>(land, scattered(4000));
    pals.call_all<&pen_pal::write>();
    m.each_step([=] { pals.call_all<&pen_pal::write>(); });
  };
  const standing roomy = run_leg(build, {}, {4});
  CHECK(roomy.counts.messages > 12'000);
  for (const unsigned spaces : {1U, 2U}) {
    CHECK(run_leg(build, {.max_memory = small_cap}, {4, "", spaces}) == roomy);
  }
}

struct rabbit : agent<street> {
  THRONG_STATE(rabbit)

  void breed(agent_context<street>& self) const { self.spawn_at<rabbit>({0, 0}); }
};

void warren(model& m) {
  const auto rabbits =
      m.agents<rabbit>(m.places<street>(torus{8, 8}, per_block{16}), placed_at(point{7, 7}));
  m.each_step([=] { rabbits.call_all<&rabbit::breed>(); });
}

TEST_CASE("a model that outgrows its cap finishes the step, and goes on from a checkpoint") {
  const scratch_folder folder;
  const auto ends = in_spaces(2, {.max_memory = small_cap}, [&](const settings& mine) {
    simulation run{warren, mine};
    const std::string text = text_thrown<resource_error>([&] { run.do_all(30); });
    CHECK(text.starts_with("max-memory is too small after step " + std::to_string(run.step())));
    CHECK(text.find("at least") != std::string::npos);
    CHECK(run.totals().actors == 64 + (std::uint64_t{1} << run.step()));
    run.write_checkpoint(folder.path());
    CHECK(text_thrown<resource_error>([&] { run.do_all(1); }) == text);
    return run.step();
  });
  REQUIRE(ends.front() == ends.back());
  CHECK(run_leg(warren, {.max_memory = 64 << 20, .resume = folder.path()}, {ends.front() + 1}) ==
        run_leg(warren, {}, {ends.front() + 1}));
}

struct miser : behavior {
  THRONG_STATE(miser)

  void initialize(context& self) const { self.set_timeout(steps{1}); }
  void timeout(context& self) const {
    self.send(space_address(0), services::set_caps{.max_live = 16});
  }
};

TEST_CASE("a cap that an actor has set outlives a checkpoint, unless another is given") {
  const auto build = [](model& m) { m.spawn_many<miser>(64, per_block{16}); };
  const scratch_folder folder;
  run_leg(build, {.max_live = 48}, {3, folder.path()});
  const auto parked_under = [&](std::uint64_t cap) {
    return simulation{build, {.max_live = cap, .resume = folder.path()}}.per_space().at(0).parked;
  };
  CHECK(parked_under(0) == 48);
  CHECK(parked_under(48) == 48);
  CHECK(parked_under(32) == 32);
}

}  // namespace
}  // namespace throng::test
