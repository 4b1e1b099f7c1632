#include "throng/schedulers/slot_table.hpp"

#include <map>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "throng/actors/random.hpp"

namespace throng::detail {

TEST_CASE("a slot table equals a map as it fills, empties and thins out") {
  auto random = random_for(8);
  slot_table<int> table;
  std::map<slot_id, int> expected;
  for (const unsigned wanted : {3U, 5000U, 2U, 40U, 3000U, 0U}) {
    while (expected.size() < wanted) {
      const slot_id slot = random.below(slot_limit);
      const int value = random.between(1, 99);
      if (expected.emplace(slot, value).second) table.insert(slot, value);
    }
    while (expected.size() > wanted) {
      const auto taken = expected.lower_bound(random.between(0U, expected.rbegin()->first));
      REQUIRE(table.take(taken->first) == taken->second);
      expected.erase(taken);
    }
    table.thin_out();

    std::map<slot_id, int> found;
    table.for_each([&](slot_id slot, int value) { found.emplace(slot, value); });
    CHECK(found == expected);
    for (const auto& [slot, value] : expected) {
      REQUIRE(table[slot] == value);
      if (wanted < 10) CHECK(table.stretch_with(slot).second.size() <= 256);
    }
  }
}

}  // namespace throng::detail
