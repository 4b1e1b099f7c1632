// Sugarscape, by Epstein and Axtell: agents go where the sugar is, and starve without it.

#include <algorithm>
#include <numeric>
#include <utility>

#include "examples/models.hpp"

using namespace throng;

namespace {

constexpr int farthest_vision = 6;

struct patch : place {
  static constexpr int max_agents = 1;
  double sugar = 0;
  double most_sugar = 0;
  THRONG_STATE(patch, sugar, most_sugar)

  void regrow() { sugar = std::min(sugar + 1, most_sugar); }
};

struct forager : agent<patch> {
  int vision = 1;
  int metabolism = 1;
  double wealth = 0;
  THRONG_STATE(forager, vision, metabolism, wealth)

  void initialize(agent_context<patch>& self) {
    vision = self.random().between(1, farthest_vision);
    metabolism = self.random().between(1, 4);
    wealth = self.random().between(5, 25);
  }

  // Near places come first, and so win ties; the axes come in a random order.
  void move(agent_context<patch>& self) const {
    point axes[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    self.random().shuffle(axes);
    point best;
    for (int distance = 1; distance <= vision; ++distance) {
      for (const point axis : axes) {
        const point way = axis * distance;
        if (self.at(way).sugar > self.at(best).sugar && self.has_room(way)) best = way;
      }
    }
    self.migrate(best);
  }

  void eat(agent_context<patch>& self) {
    wealth += std::exchange(self.here().sugar, 0) - metabolism;
    if (wealth <= 0) self.kill();
  }
};

/// Terraces from 4 down to 0 around two peaks.
double two_peaks(extent size, point at) {
  const vec2 here{(at.x + 0.5) / size.width, (at.y + 0.5) / size.height};
  const double distance = std::min(length(here - vec2{0.3, 0.7}), length(here - vec2{0.7, 0.3}));
  return std::max(0, 4 - static_cast<int>(distance * 10));
}

double gini(std::vector<double> wealth) {
  std::ranges::sort(wealth);
  const auto count = static_cast<double>(wealth.size());
  double weighted = 0;
  for (double rank = 1; const double each : wealth) weighted += (2 * rank++ - count - 1) * each;
  return weighted / (count * std::accumulate(wealth.begin(), wealth.end(), 0.0));
}

}  // namespace

void examples::sugarscape(model& m) {
  m.default_steps(200);
  const auto count = m.parameter<std::uint64_t>("agents", 400, "agents at the start");
  const extent size = m.parameter("size", extent{50, 50}, "the land, if there is no map");
  const auto file = m.optional_parameter<std::string>("map", "a raster of the most sugar");
  const activation order = m.choose_activation(activation::sequential);
  const auto map = file ? std::optional{read_raster(*file)} : std::nullopt;
  if (map && m.is_given("size") && size != map->size) throw input_error("--size is not the map's");

  const auto sow = [&](point at) {
    const double most = map ? std::max(0.0, (*map)[at]) : two_peaks(size, at);  // 0 where missing.
    return make<patch>(most, most);
  };
  const auto land = m.places<patch>(torus{map ? map->size : size}, sow, order);
  const auto foragers = m.agents<forager>(land, scattered(count));
  m.each_step([=] {
    foragers.call_all<&forager::move, &forager::eat>(reach{farthest_vision});
    land.call_all<&patch::regrow>();
  });

  m.observe("agents", [=] { return foragers.count(); });
  m.observe("gini", [=] { return gini(foragers.gather(&forager::wealth)); });
  const auto shade = [](auto& one) { return blend(rgb(0x141a28), rgb(0x2c9488), one.sugar / 4); };
  m.frames("land", {painted(land, shade), painted(foragers, [](auto&) { return rgb(0xffc060); })});
}
