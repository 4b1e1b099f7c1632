// Fireflies: each flashes by a clock of its own, and sooner if it sees others flash. Although none
// leads, waves of light come to sweep the meadow.

#include <throng/throng.hpp>

using namespace throng;

namespace {

constexpr int cycle = 30;  // The steps from one flash to the next, for a firefly that is alone.
constexpr int rest = 12;   // The steps after a flash in which it ignores the others.

struct firefly : agent<plane> {
  int since_flash = 0;
  THRONG_STATE(firefly, since_flash)

  bool is_flashing() const { return since_flash == 0; }

  void live(agent_context<plane>& self, double sight) {
    ++since_flash;
    if (since_flash == cycle || (since_flash > rest && flashes_seen(self, sight) >= 3)) {
      since_flash = 0;
    }
    self.migrate({self.random().normal(0, 0.05), self.random().normal(0, 0.05)});
  }

  static int flashes_seen(agent_context<plane>& self, double sight) {
    int seen = 0;
    for (const auto other : self.nearby<firefly>(sight)) seen += other->is_flashing();
    return seen;
  }
};

color glow(const firefly& one) {
  return blend(rgb(0xfff080), rgb(0x102820), one.since_flash / 6.0);
}

void fireflies(model& m) {
  m.default_steps(150);
  const double side = m.parameter("side", 100.0, "the side of the meadow", {1});
  const int count = m.parameter("fireflies", 20'000, "how many there are", {0});
  const double sight = m.parameter("sight", 2.0, "how far one sees", {0});

  const auto meadow = m.continuous<plane>(torus{side, side});
  const auto swarm = m.agents<firefly>(meadow, scattered(count), [](auto& one) {
    return make<firefly>(one.random().between(0, cycle - 1));
  });
  m.each_step([=] { swarm.call_all<&firefly::live>(reach{sight}, sight); });

  m.observe("flashing", [=] { return swarm.count(&firefly::is_flashing); });
  m.frames("meadow", {painted(swarm, glow)});
}

}  // namespace

int main(int argc, char** argv) { return run(fireflies, argc, argv); }
