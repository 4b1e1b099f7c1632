// Wolves eat sheep, sheep eat grass, and grass grows back.

#include "examples/models.hpp"

using namespace throng;

namespace {

struct meadow : place {
  /// Steps until its grass is ripe.
  std::int32_t wait = 0;
  THRONG_STATE(meadow, wait)

  void grow() { wait -= wait > 0 ? 1 : 0; }
};

struct animal : agent<meadow> {
  double energy = 0;
  THRONG_STATE(animal, energy)

  void roam(agent_context<meadow>& self) {
    const auto ways = self.neighbors(moore);
    if (!ways.empty()) self.migrate(self.random().pick(ways));
    --energy;
  }

  template <class Kind>
  void breed(agent_context<meadow>& self, double chance) {
    if (self.random().chance(chance)) self.spawn<Kind>(make<animal>(energy /= 2));
  }
};

struct sheep : animal {
  THRONG_EXTENDS(sheep, animal)
  static constexpr int gain = 5;

  void graze(agent_context<meadow>& self, std::int32_t regrowth, double birth) {
    if (meadow& grass = self.here(); grass.wait == 0) {
      energy += gain;
      grass.wait = regrowth;
    }
    energy < 1 ? self.kill() : breed<sheep>(self, birth);
  }
};

struct wolf : animal {
  THRONG_EXTENDS(wolf, animal)
  static constexpr int gain = 13;

  void hunt(agent_context<meadow>& self, double birth) {
    if (const auto prey = self.agents_here<sheep>(); !prey.empty()) {
      self.kill(self.random().pick(prey));
      energy += gain;
    }
    energy < 0 ? self.kill() : breed<wolf>(self, birth);
  }
};

template <class Kind>
Kind stocked(newcomer<point>& one) {
  return make<Kind>(make<animal>(1.0 + one.random().below(2 * Kind::gain)));
}

}  // namespace

void examples::wolf_sheep(model& m) {
  m.default_steps(100);
  const extent size = m.parameter("size", extent{100, 100}, "the land, which does not wrap");
  const auto sheep_count = m.parameter<std::uint64_t>("sheep", 1000, "sheep at the start");
  const auto wolf_count = m.parameter<std::uint64_t>("wolves", 500, "wolves at the start");
  const std::int32_t regrowth = m.parameter("regrowth", 10, "steps until grass is ripe again", {1});
  const double sheep_birth = m.parameter("sheep-birth", 0.4, "a sheep's chance to breed", {0, 1});
  const double wolf_birth = m.parameter("wolf-birth", 0.2, "a wolf's chance to breed", {0, 1});

  const auto sow = [=, seed = m.seed()](point at) {
    auto random = random_for(seed, at.y, at.x);
    return make<meadow>(random.chance(0.5) ? 0 : random.between(1, regrowth));
  };
  const auto land =
      m.places<meadow>(bounded{size}, sow, m.choose_activation(activation::sequential));
  const auto flock = m.agents<sheep>(land, scattered(sheep_count), &stocked<sheep>);
  const auto pack = m.agents<wolf>(land, scattered(wolf_count), &stocked<wolf>);
  const auto turns = m.remember("turns", std::int64_t{0});
  m.each_step([=] {
    *turns += flock.count() + pack.count();
    flock.call_all<&sheep::roam, &sheep::graze>(regrowth, sheep_birth);
    pack.call_all<&wolf::roam, &wolf::hunt>(wolf_birth);
    land.call_all<&meadow::grow>();
  });

  m.observe("sheep", [=] { return flock.count(); });
  m.observe("wolves", [=] { return pack.count(); });
  m.observe("turns", [=] { return *turns; });
  m.frames(
      "land",
      {painted(land, [](const meadow& one) { return rgb(one.wait == 0 ? 0x265c44 : 0x1c1e24); }),
       painted(flock, [](const sheep&) { return rgb(0xf4f4f4); }),
       painted(pack, [](const wolf&) { return rgb(0xff7860); })});
}
