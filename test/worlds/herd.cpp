#include <cstdint>

#include <doctest/doctest.h>

#include "throng/throng.hpp"

namespace throng::detail {
namespace {

struct prairie : place {
  THRONG_STATE(prairie)
};

struct bison : agent<prairie> {
  std::uint64_t age = 0;
  THRONG_STATE(bison, age)
};

TEST_CASE("a tile that a swarm has left keeps room only for the stragglers") {
  constexpr agent_index swarm = 100'000;
  herd<bison> all;
  all.kind = &species_of<bison>();
  for (agent_index one = 0; one != swarm; ++one) {
    all.add(one + 1, {});
    all.fields.push_back(make<bison>(one + 1));
  }
  all.start_moving();
  all.is_moving = false;
  for (agent_index one = 10; one != swarm; ++one) all.mark_gone(one - 5);
  all.close_ranks();

  REQUIRE(all.size() == 10);
  for (agent_index one = 0; one != all.size(); ++one) CHECK(all.fields[one].age == all.ids[one]);
  CHECK(all.footprint() < 1000);
  CHECK(all.fields.capacity() < 100);
}

}  // namespace
}  // namespace throng::detail
