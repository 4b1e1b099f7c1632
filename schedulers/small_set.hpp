#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "throng/schedulers/image.hpp"

namespace throng::detail {

/// An ordered set that allocates nothing for its first member, since most never have a second.
template <class T>
class small_set {
public:
  std::size_t size() const { return many_ ? many_->size() : std::size_t{only_.has_value()}; }
  bool empty() const { return size() == 0; }

  /// These two return whether the set has changed.
  bool insert(const T& member) {
    if (only_ == member) return false;
    if (only_) many_ = std::make_unique<std::set<T>>(std::set{*std::exchange(only_, std::nullopt)});
    if (many_) return many_->insert(member).second;
    only_ = member;
    return true;
  }
  bool erase(const T& member) {
    if (many_) return many_->erase(member) != 0;
    return only_ == member && std::exchange(only_, std::nullopt);
  }

  void for_each(auto&& visit) const {
    if (only_) visit(*only_);
    if (!many_) return;
    for (const T& member : *many_) visit(member);
  }

  /// As a `std::set` is.
  void save(block_image& image) const {
    image.put(std::uint64_t{size()});
    for_each([&](const T& member) { image.put(member); });
  }
  void load(image_reader& image) {
    for (auto count = image.get<std::uint64_t>(); count != 0; --count) insert(image.get<T>());
  }

private:
  std::optional<T> only_;
  std::unique_ptr<std::set<T>> many_;
};

}  // namespace throng::detail
