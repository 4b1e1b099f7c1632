#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "throng/actors/random.hpp"
#include "throng/io/graphs/vertex_key.hpp"
#include "throng/worlds/graphs/source.hpp"

namespace throng::detail {

/// Numbers the vertices of a file from 0, as they are first seen. Ids that lie close together
/// index an array, and all else goes to a hash table.
class vertex_roll {
public:
  static constexpr std::uint64_t max_size = std::numeric_limits<std::uint32_t>::max();

  std::size_t size() const { return ids_.size(); }
  bool has_names() const { return has_names_; }
  /// Of no meaning if it has names.
  std::span<const vertex_id> ids() const { return ids_; }

  bool contains(const vertex_key& key) const {
    return (is_direct(key) ? direct_[key.word] : slots_[find_slot(key)].number) != absent;
  }

  /// Adds the vertex if it is new.
  std::uint32_t number(const vertex_key& key) {
    const std::uint32_t known = is_direct(key) ? direct_[key.word] : slots_[find_slot(key)].number;
    return known != absent ? known : add(key);
  }

  /// Starts to fetch what `number` will need. GCC drops the call as idle unless it is inlined
  /// first.
  [[gnu::always_inline]] void prefetch(const vertex_key& key) const {
    __builtin_prefetch(is_direct(key) ? static_cast<const void*>(&direct_[key.word])
                                      : &slots_[home_of(key)]);
  }

  /// The ids and names.
  graph_outline finish() &&;

private:
  static constexpr std::uint32_t absent = max_size;

  struct slot {
    std::uint64_t word = 0;
    std::uint32_t check = 0;
    std::uint32_t number = absent;
  };

  bool is_direct(const vertex_key& key) const {
    return key.word < direct_.size() && !key.is_name();
  }
  std::size_t home_of(const vertex_key& key) const { return mix(key.word) & (slots_.size() - 1); }

  /// The key's slot, or the free one that it would take.
  std::size_t find_slot(const vertex_key& key) const {
    for (std::size_t i = home_of(key);; i = (i + 1) & (slots_.size() - 1)) {
      const auto [word, check, number] = slots_[i];
      if ((word == key.word && check == key.check) || number == absent) return i;
    }
  }

  std::uint32_t add(const vertex_key& key);
  void store(const vertex_key& key, std::uint32_t number);
  void widen_direct(std::size_t id_count);
  void rehash(std::size_t slot_count);

  std::vector<std::uint32_t> direct_;
  std::vector<slot> slots_ = std::vector<slot>(64);
  std::size_t used_slots_ = 0;
  std::vector<vertex_id> ids_;
  /// Only as far as the last that is more than the digits of an id.
  std::vector<std::string> spellings_;
  bool has_names_ = false;
};

}  // namespace throng::detail
