#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace throng::detail {

/// Sorts by `key(item)`, which is below `keys`, and keeps the order of equals. `spare` is working
/// memory.
template <class Item>
void counting_sort(std::vector<Item>& items, std::vector<Item>& spare, std::size_t keys,
                   const auto& key) {
  std::vector<std::size_t> next(keys);
  for (const Item& each : items) ++next[key(each)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
  spare.resize(items.size());
  for (const Item& each : items) spare[next[key(each)]++] = each;
  items.swap(spare);
}

}  // namespace throng::detail
