#include "test/reference/program.hpp"

#include <algorithm>

#include "throng/actors/random.hpp"

namespace throng::test::reference {
namespace {

bool can(kind role, verb action) {
  if (action >= verb::walk) return is_agent(role);
  if (action >= verb::look_at_place) return is_agent(role) || is_place(role);
  if (action >= verb::become) return !is_agent(role) && !is_place(role);
  if (action == verb::kill) return !is_place(role);
  if (action == verb::fail && is_place(role)) return false;
  return action < verb::request || has_mailbox(role);
}

/// Each program favors some verbs and lacks others, which reaches more corners than an even mix.
std::vector<verb> any_vocabulary(auto& random) {
  std::vector<verb> verbs{verb::send,  verb::request, verb::defer, verb::spawn,
                          verb::watch, verb::watch,   verb::walk,  verb::walk,
                          verb::walk,  verb::meet,    verb::bear,  verb::look_around};
  for (std::size_t nth = 0; nth != count_of<verb>; ++nth) {
    const auto each = verb(nth);
    const bool is_fatal = each == verb::kill || each == verb::fail || each == verb::slay;
    verbs.insert(verbs.end(), random.below(is_fatal ? 2U : 5U), each);
  }
  return verbs;
}

world_plan any_world(auto& random) {
  world_plan world;
  world.size = {random.between(1, 7), random.between(2, 6)};
  world.wraps = random.chance(0.5);
  world.is_sequential = random.chance(0.3);
  world.ground = random.chance(0.6) ? kind::plot : kind::meadow;
  world.per_tile = 1U << random.below(5);

  std::vector<point> taken = world.positions();
  random.shuffle(taken);
  taken.resize(random.between(std::size_t{1}, std::min<std::size_t>(taken.size(), 12)));
  const double share_of_bees = random.chance(0.7) ? 0.6 : 0;
  for (const point at : taken)
    (random.chance(share_of_bees) ? world.bees : world.mites).push_back(at);

  for (int left = random.between(2, 5); left != 0; --left) {
    const auto what = decltype(collective_call::what)(random.below(+collective_call::count));
    world.script.push_back({what, random.between(0, 3), world.any_neighborhood(random, 3)});
    if (world.bees.empty() && (what == collective_call::bees || what == collective_call::mixed)) {
      world.script.back().what = collective_call::mites;
    }
  }
  return world;
}

}  // namespace

std::vector<point> world_plan::positions() const {
  std::vector<point> all;
  for (int y = 0; y != size.y; ++y) {
    for (int x = 0; x != size.x; ++x) all.push_back({x, y});
  }
  return all;
}

program::program(std::uint64_t from) : seed(from) {
  auto random = random_for(seed);
  if (random.chance(0.7)) world = any_world(random);
  horizon = world ? 12 : 40;
  founders_per_kind = random.between(1U, world ? 2U : 8U);
  block_size = 1U << random.below(4);

  const std::vector<verb> vocabulary = any_vocabulary(random);
  for (std::size_t role = 0; role != count_of<kind>; ++role) {
    std::vector<verb> verbs = vocabulary;
    std::erase_if(verbs, [&](verb action) { return !can(kind(role), action); });
    for (auto& rule : rules_[role]) {
      for (int left = random.between(2, 8); left != 0; --left) rule.push_back(random.pick(verbs));
    }
  }
}

}  // namespace throng::test::reference
