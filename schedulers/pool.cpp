#include "throng/schedulers/pool.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "throng/support/memory.hpp"

namespace throng::detail {

pool::pool(pool&& other) noexcept
    : type_(other.type_),
      actors_(std::exchange(other.actors_, nullptr)),
      size_(std::exchange(other.size_, 0)),
      capacity_(std::exchange(other.capacity_, 0)) {}

pool::~pool() {
  if (type_->destroy != nullptr) type_->destroy(actors_, size_);
  ::operator delete(actors_, std::align_val_t{type_->alignment});
}

void* pool::grow(std::size_t count) {
  if (size_ + count > capacity_) reallocate(std::max(size_ + count, 2 * size_));
  type_->construct(at(size_), count);
  return at(std::exchange(size_, size_ + count));
}

void pool::remove(std::size_t index) {
  if (type_->destroy != nullptr) type_->destroy(at(index), 1);
  if (index != --size_) relocate(at(index), at(size_), 1);
  constexpr std::size_t bytes_worth_returning = 4096;
  if (4 * size_ < capacity_ && capacity_ * type_->size > bytes_worth_returning) {
    reallocate(2 * size_);
  }
}

void pool::reallocate(std::size_t capacity) {
  const std::align_val_t alignment{type_->alignment};
  note_allocation(capacity * type_->size);
  auto* moved = static_cast<std::byte*>(::operator new(capacity * type_->size, alignment));
  prefer_huge_pages(moved, capacity * type_->size);
  if (size_ != 0) relocate(moved, actors_, size_);
  ::operator delete(std::exchange(actors_, moved), alignment);
  capacity_ = capacity;
}

void pool::relocate(void* to, void* from, std::size_t count) const {
  if (type_->relocate != nullptr) {
    type_->relocate(to, from, count);
  } else {
    std::memcpy(to, from, count * type_->size);
  }
}

}  // namespace throng::detail
