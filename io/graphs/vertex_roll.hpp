#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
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

  bool contains(const vertex_key& key) const { return find(key) != absent; }
  bool has_name_that_starts(std::string_view start) const;

  /// Adds the vertex if it is new.
  std::uint32_t number(const vertex_key& key) {
    const std::uint32_t known = find(key);
    if (known == absent) return add(key);
    if (!key.is_name() && (key.spelling.size() > 1 || !spellings_.empty()))
      compare_spelling(key, known);
    return known;
  }

  /// Throws input_error if the likes of `7` and `007` were taken for one vertex, and there are
  /// names, among which they would be two.
  void check_spellings(const text_position& file) const;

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

  std::uint32_t find(const vertex_key& key) const {
    return is_direct(key) ? direct_[key.word] : slots_[find_slot(key)].number;
  }

  void compare_spelling(const vertex_key& id, std::uint32_t number);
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
  /// The first two ways in which one id was spelled.
  std::optional<std::array<std::string, 2>> rivals_;
  bool has_names_ = false;
};

}  // namespace throng::detail
