// What agents and places see around them on a grid, against brute force.

#include <cstdint>
#include <map>
#include <vector>

#include "test/worlds/lattice.hpp"
#include "test/worlds/specimens.hpp"
#include "test/worlds/trials.hpp"

namespace throng::test {
namespace {

/// The numbers of the agents' places, by tag.
using register_of_places = std::map<std::int64_t, std::int64_t>;

numbers tags_around(const lattice& grid, const register_of_places& all, std::int64_t center,
                    neighborhood around, std::int64_t except) {
  numbers tags;
  for (const auto& [tag, place] : all) {
    if (tag != except && grid.adjoins(around, center, place)) tags.push_back(tag);
  }
  return tags;
}

/// Puts every question about agents of one type. `own_tag` is -1 for any other asker.
template <class Agent>
void check_view(detail::inhabitant_context<typename Agent::medium>& self, const lattice& grid,
                const register_of_places& all, neighborhood around, std::int64_t own_tag) {
  const std::int64_t center = grid.number(self.position());
  const numbers expected = tags_around(grid, all, center, around, own_tag);
  const neighborhood only_here = moore(0).and_center();
  const auto near = self.template nearby<Agent>(around);
  const auto is_odd = [](std::int64_t tag) { return tag % 2 != 0; };
  bool agrees = self.template count_nearby<Agent>(around, [&](const Agent& other) {
    return is_odd(other.tag);
  }) == std::ranges::count_if(expected, is_odd);
  const tally odd = self.template tally<&Agent::has_odd_tag>(around);
  agrees &=
      odd[true] == std::ranges::count_if(expected, is_odd) && odd.total() == std::ssize(expected);
  agrees &= tags_of(self.template agents_here<Agent>()) ==
            tags_around(grid, all, center, only_here, own_tag);

  numbers ends;
  for (const auto& way : self.neighbors(around)) {
    ends.push_back(grid.number(self.position() + way));
    agrees &= self.can_go(way) && tags_of(self.template agents_at<Agent>(way)) ==
                                      tags_around(grid, all, ends.back(), only_here, own_tag);
  }
  agrees &= sorted(ends) == grid.neighbors_of(center, around);

  // The first answer has outlasted all the others.
  REQUIRE(tags_of(near) == expected);
  for (const auto other : near)
    agrees &= grid.number(self.position() + other.offset()) == all.at(other->tag);
  CHECK(agrees);
}

template <class Agent>
agents<Agent> strew(model& m, const auto& land, const lattice& grid, dice& random,
                    register_of_places& all) {
  std::vector<detail::position_of<Agent>> positions;
  for (std::int64_t tag = 0, count = random.below(40); tag != count; ++tag) {
    all[tag] = random.below(grid.size());
    positions.push_back(grid.position<detail::position_of<Agent>>(all[tag]));
  }
  return put<Agent>(m, land, positions);
}

/// Each agent looks, and then moves, breeds or dies. `known` is what the next one should see.
template <class Agent>
void look_and_stir(const agents<Agent>& herd, const lattice& grid, register_of_places& known,
                   neighborhood around, activation order) {
  const auto act = [&](Agent& one, detail::context_of<Agent>& self) {
    check_view<Agent>(self, grid, known, around, one.tag);
    const bool is_seen_at_once = order == activation::sequential;
    const std::int64_t place = self.random().below(grid.size());
    const auto target = grid.position<detail::position_of<Agent>>(place);
    if (const double roll = self.random().unit(); roll < 0.6) {
      self.migrate(self.way_to(target));
      if (is_seen_at_once) known[one.tag] = place;
    } else if (roll < 0.8) {
      const auto tag = static_cast<std::int64_t>(self.random().bits() / 2);
      self.template spawn_at<Agent>(target - self.position(), tag);
      if (is_seen_at_once) known[tag] = place;
    } else if (is_seen_at_once) {
      self.kill();
      known.erase(one.tag);
    }
  };
  each(herd, act, around.radius);
  herd.manage_all();
  register_of_places found;
  for (const auto& one : roll_call(herd)) found[one.tag] = grid.number(one.at);
  known = found;
}

void check_fields(model& m, activation order) {
  dice random = random_for(m.seed());
  const lattice grid = lattice::drawn(random, m.seed() % 5 == 0 ? 1 : 2);
  INFO(to_string(grid.shape()), " wraps: ", grid.wraps);
  const auto land = m.places<field>(
      grid.shape(), [&](point at) { return make<field>(grid.number(at)); }, order,
      per_block{random.between(1U, 40U)});
  register_of_places of_hares;
  register_of_places of_foxes;
  const auto hares = strew<hare>(m, land, grid, random, of_hares);
  const auto foxes = strew<fox>(m, land, grid, random, of_foxes);
  for (int round = 0; round != 2; ++round) {
    look_and_stir(hares, grid, of_hares, grid.draw_neighborhood(random), order);
  }

  const neighborhood around = grid.draw_neighborhood(random);
  const auto look = [&](detail::inhabitant_context<field>& self) {
    check_view<hare>(self, grid, of_hares, around, -1);
    bool agrees = true;
    for (const point way : self.neighbors(around)) {
      const std::int64_t place = grid.number(self.position() + way);
      std::uint32_t count = 0;
      for (const auto* all : {&of_hares, &of_foxes}) {
        for (const auto& one : *all) count += one.second == place ? 1 : 0;
      }
      agrees &= self.at(way).value == place && self.agent_count(way) == count &&
                self.has_room(way) &&
                self.address_at(way) == land.address_of(self.position() + way);
    }
    CHECK(agrees);
  };
  each(foxes, [&](fox&, on_field& self) { look(self); }, around.radius);
  if (grid.size() > 40) return;
  each(land, [&](field&, place_context<field>& self) { look(self); }, around.radius);
}

struct voxel : place {
  static constexpr std::size_t dimensions = 3;
  THRONG_STATE(voxel)
};

void check_voxels(model& m, activation order) {
  dice random = random_for(m.seed());
  const lattice grid = lattice::drawn(random, 3);
  const auto land = m.places<voxel>(grid.shape(), order, per_block{random.between(1U, 40U)});
  register_of_places known;
  const auto motes = strew<critter<voxel>>(m, land, grid, random, known);
  for (int round = 0; round != 2; ++round) {
    look_and_stir(motes, grid, known, grid.draw_neighborhood(random), order);
  }
}

TEST_CASE("queries on a grid find what brute force finds") {
  for (const activation order : {activation::parallel, activation::sequential}) {
    for (std::uint64_t seed = 0; seed != 60; ++seed) {
      run_once([=](model& m) { seed % 4 == 3 ? check_voxels(m, order) : check_fields(m, order); },
               0, seed);
    }
  }
}

TEST_CASE("queries on a grid see into other spaces") {
  for (std::uint64_t seed = 60; seed != 66; ++seed) {
    run_on_layouts([](model& m) { check_fields(m, activation::parallel); }, 0, {.seed = seed});
  }
}

/// Small enough for a change of its fields to be noticed by their bytes.
struct voter : agent<field> {
  bool agrees = false;
  THRONG_STATE(voter, agrees)
};

TEST_CASE("a tally follows every change of a trait, whoever makes it") {
  const deed<voter> sway = [](voter& one, on_field& self) {
    const auto check = [&self] {
      const neighborhood around = moore(self.random().between(0, 2)).and_center();
      CHECK(self.tally<&voter::agrees>(around)[true] ==
            self.count_nearby<voter>(around, &voter::agrees));
    };
    // These are held from before the first tally of a call until after it.
    const auto company = self.agents_here<voter>();
    const bool before = std::exchange(one.agrees, self.random().chance(0.5));
    if (self.random().chance(0.7)) check();
    one.agrees = before;
    for (const auto other : company) other->agrees = self.random().chance(0.5);
    if (self.random().chance(0.5)) one.agrees = !one.agrees;
    if (const auto near = self.nearby<voter>(moore); !near.empty() && self.random().chance(0.3)) {
      self.change(self.random().pick(near)).agrees = true;
    }
    if (self.random().chance(0.2)) self.spawn<voter>(true);
    if (self.random().chance(0.2)) self.kill();
    if (self.random().chance(0.5)) self.migrate(self.random().pick(self.neighbors(moore)));
    if (self.random().chance(0.5)) check();
  };
  for (std::uint64_t seed = 0; seed != 10; ++seed) {
    const auto build = [&](model& m) {
      const auto land = m.places<field>(bounded{6, 5}, activation::sequential);
      m.agents<voter>(land, scattered(40)).do_all(4, sway);
    };
    run_once(build, 0, seed);
  }
}

TEST_CASE("radius 2 on a 3x3 torus finds each neighbor once, and never oneself") {
  run_both_ways([](model& m, activation order) {
    const auto land = m.places<field>(torus{3, 3}, order, per_block{2});
    const auto look = [](hare& one, on_field& self) {
      numbers others{0, 1, 2, 3, 4, 5, 6, 7, 8};
      std::erase(others, one.tag);
      CHECK(tags_of(self.nearby<hare>(moore(2))) == others);
      CHECK(tags_of(self.nearby<hare>(moore(2).and_center())) == others);
      CHECK(self.neighbors(moore(2)).size() == 8);
    };
    each(m.agents<hare>(land, evenly(9), &tagged<hare>), look, 2);
  });
}

TEST_CASE("a way that leads all round a torus finds the others on the asker's place") {
  run_both_ways([](model& m, activation order) {
    const auto land = m.places<field>(torus{2, 3}, order, per_block{8});
    const auto look = [](hare& one, on_field& self) {
      for (const point way : {point{2, 0}, {-2, 0}, {0, 3}, {2, -3}}) {
        CHECK(tags_of(self.agents_at<hare>(way)) == numbers{1 - one.tag});
      }
    };
    each(put<hare>(m, land, {{0, 0}, {0, 0}}), look, 3);
  });
}

TEST_CASE("a move from (11, 9) by (3, 1) on a 12x10 torus ends at (2, 0)") {
  run_both_ways([](model& m, activation order) {
    const auto hares = put<hare>(m, m.places<field>(torus{12, 10}, order, per_block{8}), {{11, 9}});
    each(hares, [](hare&, on_field& self) { self.migrate({3, 1}); });
    hares.manage_all();
    CHECK(roll_call(hares).at(0).at == point{2, 0});
    // The longest ways there are: 2^31 is 8 modulo 12 and modulo 10.
    each(hares, [](hare&, on_field& self) { self.migrate({INT32_MAX, INT32_MIN}); });
    hares.manage_all();
    CHECK(roll_call(hares).at(0).at == point{9, 2});
  });
}

TEST_CASE("under parallel activation all but one's own place is as the phase found it") {
  run_on_layouts([](model& m) {
    const auto land = m.places<field>(torus{4, 4}, activation::parallel, per_block{8});
    const auto hares = m.agents<hare>(land, evenly(16), &tagged<hare>);
    const auto act = [](hare& one, on_field& self) {
      one.value = self.here().value = 1;
      CHECK(self.at({}).value == 1);
      for (const point way : self.neighbors(moore)) CHECK(self.at(way).value == 0);
      CHECK(self.count_nearby<hare>(moore, [](const hare& other) { return other.value == 0; }) ==
            8);
      self.kill();
      CHECK(self.agent_count() == 0);
    };
    each(hares, act, 1);
  });
}

}  // namespace
}  // namespace throng::test
