#include "throng/actors/type_registry.hpp"

#include <algorithm>
#include <atomic>
#include <forward_list>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include <xxhash.h>

#include "throng/actors/behavior_type.hpp"
#include "throng/actors/enrolled_behaviors.hpp"
#include "throng/actors/state_type.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

constinit std::atomic<const type_entry*> newest_entry = nullptr;

struct type_index {
  const type_entry* newest = nullptr;
  std::unordered_map<const state_type*, type_id> ids;
  std::unordered_map<type_id, const state_type*> types;

  void catch_up() {
    std::vector<std::pair<type_schema, const type_entry*>> fresh;
    const type_entry* const indexed = std::exchange(newest, newest_entry);
    for (const type_entry* entry = newest; entry != indexed; entry = entry->previous) {
      fresh.emplace_back(entry->type->schema(), entry);
    }
    // Types that are alike take their ids in the order of their files, which no linker changes.
    std::ranges::stable_sort(fresh, {}, [](const auto& each) { return each.first.file; });
    for (const auto& [schema, entry] : fresh) {
      const std::string text = schema.name + schema.fields;
      type_id id = XXH3_64bits_withSeed(text.data(), text.size(), entry->is_behavior ? 1 : 0);
      while (!types.emplace(id, entry->type).second) ++id;
      ids.emplace(entry->type, id);
    }
  }
};

/// Made on demand, as a Protobuf message cannot be asked for its name before `main`. A library that
/// is loaded later brings a new edition, so that reading one takes no lock.
const type_index& known_types() {
  static std::atomic<const type_index*> latest = nullptr;
  if (const type_index* index = latest; index != nullptr && index->newest == newest_entry)
    return *index;

  static std::mutex mutex;
  static std::forward_list<type_index> editions(1);
  const std::scoped_lock lock{mutex};
  if (type_index next = editions.front(); next.newest != newest_entry) {
    next.catch_up();
    editions.push_front(std::move(next));
  }
  latest = &editions.front();
  return editions.front();
}

}  // namespace

type_entry::type_entry(const state_type* described, bool behaves) noexcept
    : type(described), is_behavior(behaves), previous(newest_entry) {
  newest_entry = this;
}

type_id id_of(const state_type* type) { return known_types().ids.at(type); }

const state_type* type_with_id(type_id id) {
  const auto& types = known_types().types;
  const auto found = types.find(id);
  if (found == types.end()) throw run_error("mail or state is of a type that this program lacks");
  return found->second;
}

std::vector<const state_type*> types_named(const std::string& name, bool are_behaviors) {
  std::vector<const state_type*> types;
  for (const type_entry* entry = newest_entry; entry != nullptr; entry = entry->previous) {
    if (entry->is_behavior == are_behaviors && entry->type->name() == name) {
      types.push_back(entry->type);
    }
  }
  return types;
}

std::vector<const behavior_type*> enrolled_behaviors() {
  std::vector<const behavior_type*> types;
  for (const type_entry* entry = newest_entry; entry != nullptr; entry = entry->previous) {
    if (entry->is_behavior) types.push_back(static_cast<const behavior_type*>(entry->type));
  }
  return types;
}

}  // namespace throng::detail
