#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "throng/actors/address.hpp"

namespace throng::detail {

/// A value for some of a block's slots; a default `T` is none. It is an array while that is worth
/// it, so that the last survivor of a large block does not keep room for all the others.
template <class T>
class slot_table {
public:
  /// No slot from here on has a value.
  slot_id end() const {
    return sparse_.empty() ? static_cast<slot_id>(dense_.size()) : sparse_.rbegin()->first + 1;
  }

  const T& operator[](slot_id slot) const {
    if (slot < dense_.size()) [[likely]]
      return dense_[slot];
    return sparse_.empty() ? none : find_sparse(slot);
  }
  /// The slot must have a value, and keep one.
  T& at(slot_id slot) { return slot < dense_.size() ? dense_[slot] : sparse_.at(slot); }

  /// Values that lie side by side, `slot` among them, and the slot of the first.
  [[gnu::always_inline]] std::pair<slot_id, std::span<const T>> stretch_with(slot_id slot) const {
    const bool is_dense = slot < dense_.size();
    return {is_dense ? 0 : slot,
            {is_dense ? dense_.data() : &find_sparse(slot), is_dense ? dense_.size() : 1}};
  }

  /// The slot must have no value.
  void insert(slot_id slot, T value) {
    ++count_;
    if (slot >= dense_.size()) [[unlikely]]
      return insert_beyond(slot, std::move(value));
    dense_[slot] = std::move(value);
  }

  /// The slot must have a value.
  T take(slot_id slot) {
    --count_;
    if (slot >= dense_.size()) return std::move(sparse_.extract(slot).mapped());
    return std::exchange(dense_[slot], T{});
  }

  /// Gives up the array if it has become nearly empty.
  void thin_out() {
    if (dense_.size() <= always_dense || 4 * sparseness * count_ >= dense_.size()) return;
    auto values = std::exchange(dense_, std::vector<T>{});
    for (slot_id slot = 0; slot != values.size(); ++slot) {
      if (values[slot] != none) sparse_.emplace(slot, std::move(values[slot]));
    }
  }

  /// The first slot from `slot` on that may have a value.
  slot_id skip_to(slot_id slot) const {
    if (slot < dense_.size()) return slot;
    const auto next = sparse_.lower_bound(slot);
    return next != sparse_.end() ? next->first : no_slot;
  }

  /// Calls `visit(slot, value)` in slot order.
  void for_each(auto&& visit) const {
    for (slot_id slot = 0; slot != dense_.size(); ++slot) {
      if (dense_[slot] != none) visit(slot, dense_[slot]);
    }
    for (const auto& [slot, value] : sparse_) visit(slot, value);
  }

private:
  static constexpr std::size_t always_dense = 256;
  static constexpr std::size_t sparseness = 16;
  static inline const T none{};

  [[gnu::noinline]] const T& find_sparse(slot_id slot) const {
    const auto found = sparse_.find(slot);
    return found != sparse_.end() ? found->second : none;
  }

  [[gnu::noinline]] void insert_beyond(slot_id slot, T value) {
    const slot_id size = std::max(slot + 1, end());
    if (size > always_dense && sparseness * count_ < size) {
      sparse_.emplace(slot, std::move(value));
      return;
    }
    dense_.resize(size);
    if (!sparse_.empty()) {
      for (auto& [at, each] : std::exchange(sparse_, {})) dense_[at] = std::move(each);
    }
    dense_[slot] = std::move(value);
  }

  std::vector<T> dense_;
  /// All beyond the array.
  std::map<slot_id, T> sparse_;
  std::size_t count_ = 0;
};

}  // namespace throng::detail
