// What one handler, query or call leaves behind for the next.

#include <cmath>
#include <limits>
#include <stdexcept>

#include "test/worlds/specimens.hpp"
#include "test/worlds/trials.hpp"

namespace throng::test {
namespace {

TEST_CASE("the dead are not seen by a later call, though nothing was managed between") {
  run_both_ways([](model& m, activation order) {
    const auto land = m.places<field>(torus{8, 8}, order, per_block{16});
    const auto hares = m.agents<hare>(land, evenly(64), &tagged<hare>);
    each(hares, [](hare&, on_field& self) {
      if (self.position().x % 2 != 0) self.kill();
    });
    const auto look = [](hare&, on_field& self) {
      CHECK(self.nearby<hare>(moore).size() == 2);
      CHECK(self.tally<&hare::has_odd_tag>(moore).total() == 2);
      CHECK(self.agent_count({1, 0}) == 0);
    };
    each(hares, look, 1);

    using gnat = critter<plane>;
    const auto gnats =
        m.agents<gnat>(m.continuous<plane>(torus{4, 4}, order), scattered(50), &tagged<gnat>);
    each(gnats, [](gnat& one, agent_context<plane>& self) {
      if (one.tag > 2) self.kill();
    });
    each(
        gnats, [](gnat&, agent_context<plane>& self) { CHECK(self.nearby<gnat>(4).size() == 2); },
        4);
  });
}

TEST_CASE("the answer to a query outlasts that to another which was its argument") {
  run_once([](model& m) {
    const auto land = m.places<field>(bounded{2, 1}, activation::sequential);
    each(put<hare>(m, land, {{0, 0}, {1, 0}}), [](hare& one, on_field& self) {
      const auto there = self.agents_at<hare>(self.random().pick(self.neighbors(moore)));
      const auto ways = self.neighbors(moore);
      const auto more_ways = self.neighbors(moore.and_center());
      CHECK(tags_of(there) == numbers{1 - one.tag});
      CHECK_THROWS_AS(there[1], std::out_of_range);
    });
  });
}

TEST_CASE("a handler that throws leaves no index behind for the next tile") {
  const auto build = [](model& m) {
    const auto hares = m.agents<hare>(m.places<field>(bounded{100, 100}), scattered(5000));
    each(
        hares,
        [](hare&, on_field& self) {
          for (const auto other : self.nearby<hare>(moore)) self.kill(other);
        },
        1);
  };
  CHECK_THROWS_WITH((simulation{build, {.threads = 1}}),
                    doctest::Contains("may change only itself"));
}

struct seedling : agent<field> {
  bool has_started = false;
  THRONG_STATE(seedling, has_started)

  void initialize(on_field& /*self*/) { has_started = true; }
};

TEST_CASE("under sequential activation a newborn has started before the next turn") {
  run_once([](model& m) {
    const auto land = m.places<field>(torus{1, 1}, activation::sequential);
    const auto plants = m.agents<seedling>(land, scattered(5));
    each(plants, [](seedling&, on_field& self) {
      for (const auto other : self.agents_here<seedling>()) CHECK(other->has_started);
      self.spawn<seedling>();
    });
    CHECK(plants.count(&seedling::has_started) == 10);
  });
}

/// Of three on one place, each finds the eggs of those before it.
struct moth : agent<field> {
  THRONG_STATE(moth)

  void timeout(on_field& self) const {
    CHECK(self.agents_here<moth>().size() + self.agents_here<seedling>().size() == 2);
    self.spawn<seedling>();
    throw std::domain_error("spent");
  }
};

struct moth_watcher : behavior {
  std::vector<address> moths;
  THRONG_STATE(moth_watcher, moths)

  void initialize(context& self) const {
    for (const address one : moths) self.watch(one);
  }
  void mourn(context&, const message<down>&) const {}
  static constexpr auto cases() { return std::tuple{on<down>().then<&moth_watcher::mourn>()}; }
};

TEST_CASE("under sequential activation a newborn is there though its parent goes on to throw") {
  deed<moth> act;
  SUBCASE("in a call") {
    act = [](moth& one, on_field& self) {
      for (const auto egg : self.agents_here<seedling>()) CHECK(egg->has_started);
      one.timeout(self);
    };
  }
  SUBCASE("in a timeout") {
    act = [](moth&, on_field& self) { self.set_timeout(steps{1}); };
  }
  const auto build = [&](model& m) {
    const auto land = m.places<field>(torus{1, 1}, activation::sequential);
    m.agents<seedling>(land, scattered(0));
    const auto moths = m.agents<moth>(land, scattered(3));
    m.spawn<moth_watcher>(moths.gather([](const moth&, point, address own) { return own; }));
    m.each_step([=] { each(moths, act); });
  };
  CHECK(run_on_layouts(build, 3).failures == 3);
}

TEST_CASE("an agent that has killed itself does not move, whoever has moved before it") {
  run_both_ways([](model& m, activation order) {
    const auto hares = put<hare>(m, m.places<field>(bounded{3, 1}, order), {{0, 0}, {0, 0}});
    each(hares, [](hare&, on_field& self) {
      self.migrate({1, 0});
      const point grave = self.position();
      self.kill();
      self.migrate({1, 0});
      CHECK(self.position() == grave);
    });
  });
}

TEST_CASE("a place that is given room is found by a seeker in the same call") {
  run_once([](model& m) {
    const auto land = m.places<lodging>(
        bounded{2, 1}, [](point at) { return make<lodging>(1 - at.x); }, activation::sequential);
    each(put<lodger>(m, land, {{0, 0}}), [](lodger&, in_lodging& self) {
      self.migrate_to_empty_place();
      self.change({1, 0}).max_agents = 1;
      self.migrate_to_empty_place();
      CHECK(self.position() == point{1, 0});
    });
  });
}

TEST_CASE("a handler may read what the model remembers, and not change it") {
  const auto build = [](model& m) {
    const auto turns = m.remember("turns", 7);
    each(m.places<field>(torus{2, 2}), [=](field& one, place_context<field>&) {
      one.value = turns.value();
      ++*turns;
    });
  };
  CHECK(failure_of(build) == doctest::Contains("cannot change what the model remembers"));
}

TEST_CASE("sums of positions do not overflow, and a mean leaves out what is missing") {
  run_once([](model& m) {
    using gnat = critter<field>;
    const auto gnats = m.agents<gnat>(m.places<field>(torus{2, 2}), scattered(4), &tagged<gnat>);
    CHECK(gnats.sum([](const gnat&) { return point{1 << 30, -1}; }).x == std::int64_t{1} << 32);
    CHECK(gnats.mean(
              [](const gnat& one) { return one.tag < 2 ? std::nan("") : double(one.tag); }) == 2.5);
  });
}

TEST_CASE("a map gives whole numbers of agents") {
  for (const double count : {0.9, -1.0, std::numeric_limits<double>::quiet_NaN()}) {
    const auto build = [=](model& m) {
      m.agents<hare>(m.places<field>(torus{1, 1}), by_map([=](const field&) { return count; }));
    };
    CHECK(failure_of(build) == doctest::Contains("agents on the place at (0, 0)"));
  }
}

TEST_CASE("a continuous space that starts with one agent is tiled for those it expects") {
  run_on_layouts([](model& m) {
    const auto sky = m.continuous<plane>(torus{10, 10}, per_block{10});
    sky.expect(40);
    CHECK(m.agents<critter<plane>>(sky, scattered(1)).count() == 1);
    CHECK(sky.world().tile_count() == 4);
  });
}

}  // namespace
}  // namespace throng::test
