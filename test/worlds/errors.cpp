// What a model may not do, and what it is told.

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "test/worlds/specimens.hpp"
#include "test/worlds/trials.hpp"

namespace throng::test {
namespace {

using doctest::Contains;

/// Of a hare at (0, 6), who has a neighbor, and acts in step 2.
doctest::String failure_of_hare(const std::function<void(on_field&)>& act, double distance = 1) {
  const auto build = [&](model& m) {
    const auto land = m.places<field>(bounded{8, 8}, activation::parallel, per_block{8});
    const auto hares = put<hare>(m, land, {{0, 6}, {1, 6}});
    const auto in_time = [&](hare& one, on_field& self) {
      if (one.tag == 0 && self.now() == 2) act(self);
    };
    m.each_step([=] { each(hares, in_time, distance); });
  };
  return failure_of(build, 3, {.seed = 7});
}

TEST_CASE("an agent that throws is named, with seed, step and position") {
  const auto text = failure_of_hare([](on_field&) { throw std::runtime_error("a sprain"); });
  CHECK(text == Contains("run: seed 7, step 2, actor "));
  CHECK(text == Contains(" (critter) at (0, 6): a sprain"));
}

void drain(field& one) {
  if (one.value == 1) throw std::runtime_error("a bog");
}

TEST_CASE("a place that throws is named, with or without a context") {
  const auto failure = [](void (*call)(const places<field>&)) {
    return failure_of([=](model& m) {
      const auto mark = [](point at) { return make<field>(at.x == 5 && at.y >= 6 ? 1 : 0); };
      call(m.places<field>(bounded{8, 8}, mark, activation::parallel, per_block{8}));
    });
  };
  const auto text = failure([](const places<field>& land) { land.call_all<&drain>(); });
  CHECK(text == Contains(" (field) at (5, 6): a bog"));
  CHECK(text == failure([](const places<field>& land) {
          each(land, [](field& one, place_context<field>&) { drain(one); });
        }));
}

TEST_CASE("of failures in several spaces, the earliest call's lowest block's is reported") {
  const auto failure = [](int first_row, int second_row) {
    return failure_of([=](model& m) {
      const auto land = m.places<field>(bounded{8, 8}, activation::parallel, per_block{8});
      for (const int row : {first_row, second_row}) {
        each(land, [row](field&, place_context<field>& self) {
          if (self.position().y >= row) throw std::runtime_error("a bog");
        });
      }
    });
  };
  CHECK(failure(0, 0) == Contains("at (0, 0): a bog"));
  CHECK(failure(7, 0) == Contains("at (0, 7): a bog"));
}

TEST_CASE("looking past the reach or the edge is an error") {
  const Contains too_far{"it looks 2 far, and its reach is 1: pass a larger reach"};
  CHECK(failure_of_hare([](on_field& self) { self.at({2, 0}); }) == too_far);
  CHECK(failure_of_hare([](on_field& self) { self.agent_count({0, -2}); }) == too_far);
  CHECK(failure_of_hare([](on_field& self) { self.has_room({1, -2}); }) == too_far);
  CHECK(failure_of_hare([](on_field& self) { self.agents_at<hare>({2, 0}); }) == too_far);
  CHECK(failure_of_hare([](on_field& self) { self.nearby<hare>(von_neumann(2)); }) == too_far);
  CHECK(failure_of_hare([](on_field& self) { self.at({1, 0}); }, 0) == Contains("reach is 0"));
  CHECK(failure_of_hare([](on_field& self) { self.at({-1, 0}); }) == Contains("past the edge"));
  CHECK(failure_of_hare([](on_field&) {}, -1) == Contains("a reach cannot be -1"));

  const auto failure_at_radius = [](double radius) {
    return failure_of([=](model& m) {
      using flier = critter<plane>;
      const auto look = [=](flier&, agent_context<plane>& self) { self.nearby<flier>(radius); };
      each(put<flier>(m, m.continuous<plane>(torus{9, 9}), {{1, 1}}), look, 1);
    });
  };
  CHECK(failure_at_radius(2) == too_far);
  CHECK(failure_at_radius(-1) == Contains("a radius cannot be -1"));
}

TEST_CASE("in parallel an agent may change nothing beyond its own place") {
  const Contains too_far{"it may change only itself"};
  CHECK(failure_of_hare([](on_field& self) { self.change(point{1, 0}); }) == too_far);
  CHECK(failure_of_hare([](on_field& self) { self.change(self.nearby<hare>(moore)[0]); }) ==
        too_far);
  CHECK(failure_of_hare([](on_field& self) { self.kill(self.nearby<hare>(moore)[0]); }) == too_far);
}

TEST_CASE("a type of agent must have been added to the world") {
  const Contains unknown{"this world has no agents of type critter"};
  CHECK(failure_of_hare([](on_field& self) { self.spawn<fox>(); }) == unknown);
  CHECK(failure_of_hare([](on_field& self) { self.agents_here<fox>(); }) == unknown);
}

TEST_CASE("an agent without a mailbox cannot ask, watch or set a timeout") {
  const Contains no_mailbox{"(critter) at (0, 6): an agent that asks, watches or sets a timeout"};
  CHECK(failure_of_hare([](on_field& self) { self.set_timeout(steps{1}); }) == no_mailbox);
  CHECK(failure_of_hare([](on_field& self) { self.set_idle_timeout(steps{1}); }) == no_mailbox);
  CHECK(failure_of_hare([](on_field& self) { self.watch(self.address_at({})); }) == no_mailbox);
  CHECK(failure_of_hare([](on_field& self) { self.request(self.address_at({}), point{}); }) ==
        no_mailbox);
}

TEST_CASE("collective calls are for the model function and each_step alone") {
  const auto rest = [](field&, place_context<field>&) {};
  const auto failure_within_call = [](const std::function<void(const places<field>&)>& act) {
    return failure_of([&](model& m) {
      const auto land = m.places<field>(torus{2, 2});
      each(land, [&](field&, place_context<field>&) { act(land); });
    });
  };
  const Contains nested{"cannot be made from within another"};
  CHECK(failure_within_call([=](const places<field>& land) { each(land, rest); }) == nested);
  CHECK(failure_within_call([](const places<field>& land) { land.count(); }) == nested);

  std::optional<places<field>> kept;
  const simulation run{[&](model& m) { kept = m.places<field>(torus{2, 2}); }, {.threads = 1}};
  CHECK_THROWS_WITH(each(*kept, rest),
                    "only the model function and its each_step may change the model");
  CHECK(kept->count() == 4);
}

TEST_CASE("a world that cannot be is refused") {
  const auto failure_of_grid = [](const world_shape& shape, const settings& options = {}) {
    return failure_of([&](model& m) { m.places<field>(shape); }, 0, options);
  };
  CHECK(failure_of_grid(torus{2, 2, 2}) ==
        "input: the grid is 2x2x2, but the dimensions of a field are 2");
  CHECK(failure_of_grid(torus{0, 2}) == Contains("input: "));
  CHECK(failure_of_grid(torus{2.5, 2}) == Contains("input: "));
  CHECK(failure_of_grid(torus{1 << 30, 1 << 30}) == Contains("is too large"));
  CHECK(failure_of_grid(torus{2, 2}, {.clock = clock_kind::real}) == Contains("the step clock"));
  CHECK(failure_of([](model& m) { m.continuous<plane>(torus{5, 0}); }) ==
        "input: this continuous space needs 2 sides from 1e-100 to 1e100, not 5x0");
  CHECK(failure_of([](model& m) { m.continuous<volume>(torus{5, 5}); }) ==
        "input: this continuous space needs 3 sides from 1e-100 to 1e100, not 5x5");
}

}  // namespace
}  // namespace throng::test
