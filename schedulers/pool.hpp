#pragma once

#include <cstddef>
#include <cstdint>

#include "throng/actors/behavior_type.hpp"

namespace throng::detail {

/// A dense array of actors of one behavior.
class pool {
public:
  explicit pool(const behavior_type& type) : type_(&type) {}
  pool(pool&& other) noexcept;
  pool& operator=(pool&&) = delete;
  ~pool();

  const behavior_type& type() const { return *type_; }
  std::size_t size() const { return size_; }
  void* at(std::size_t index) const { return actors_ + index * type_->size; }

  /// Adds default-constructed actors and returns the first.
  void* grow(std::size_t count);
  /// The last actor takes the place of the one removed.
  void remove(std::size_t index);

private:
  void reallocate(std::size_t capacity);
  void relocate(void* to, void* from, std::size_t count) const;

  const behavior_type* type_;
  std::byte* actors_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace throng::detail
