#include "throng/spaces/services/keepers.hpp"

#include <xxhash.h>

namespace throng::detail {

address keeper_of(const std::string& key) {
  return address_of(first_service_block + XXH3_64bits(key.data(), key.size()) % keeper_count, 0);
}

void holdings::add(context& self, address actor, const std::string& key) {
  keys[actor].insert(key);
  self.watch(actor);
}

void holdings::remove(context& self, address actor, const std::string& key) {
  const auto held = keys.find(actor);
  if (held == keys.end()) return;
  held->second.erase(key);
  if (!held->second.empty()) return;
  keys.erase(held);
  self.unwatch(actor);
}

std::set<std::string> holdings::take_all(address deceased) {
  auto held = keys.extract(deceased);
  return held ? std::move(held.mapped()) : std::set<std::string>{};
}

}  // namespace throng::detail
