#include "throng/actors/bytes.hpp"

#include <cstdlib>
#include <new>

#include "throng/actors/damage.hpp"
#include "throng/support/memory.hpp"

namespace throng::detail {

byte_buffer::~byte_buffer() { std::free(data_); }

void byte_buffer::reserve(std::size_t capacity) {
  if (capacity <= capacity_) return;
  note_allocation(capacity - capacity_);
  void* larger = std::realloc(data_, capacity);
  if (larger == nullptr) throw std::bad_alloc{};
  data_ = static_cast<std::byte*>(larger);
  capacity_ = capacity;
}

void throw_damaged_bytes() { throw damaged_bytes{}; }

}  // namespace throng::detail
