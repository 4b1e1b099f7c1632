#include "throng/schedulers/small_set.hpp"

#include <set>

#include <doctest/doctest.h>

#include "throng/actors/random.hpp"

namespace throng::detail {

TEST_CASE("a small set changes and is saved as a standard one") {
  for (int seed = 0; seed != 50; ++seed) {
    auto random = random_for(seed);
    small_set<int> ours;
    std::set<int> expected;
    for (int change = 0; change != 20; ++change) {
      if (const int member = random.below(4); random.chance(0.5)) {
        REQUIRE(ours.insert(member) == expected.insert(member).second);
      } else {
        REQUIRE(ours.erase(member) == (expected.erase(member) != 0));
      }
      block_image saved;
      ours.save(saved);
      image_reader in{saved};
      REQUIRE(in.get<std::set<int>>() == expected);
      if (random.chance(0.2)) {
        image_reader again{saved};
        (ours = {}).load(again);
      }
    }
  }
}

}  // namespace throng::detail
