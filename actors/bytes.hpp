#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <utility>

namespace throng::detail {

template <class T>
T load_bytes(const std::byte* at) {
  T value;
  std::memcpy(&value, at, sizeof value);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
  return value;
}

template <class T>
void store_bytes(std::byte* at, const T& value) {
  std::memcpy(at, &value, sizeof value);  // NOLINT(bugprone-sizeof-expression): likewise.
}

/// Growing storage that, unlike a vector, does not clear what it hands out.
class byte_buffer {
public:
  byte_buffer() = default;
  byte_buffer(byte_buffer&& other) noexcept { swap(other); }
  byte_buffer& operator=(byte_buffer&& other) noexcept {
    byte_buffer{std::move(other)}.swap(*this);
    return *this;
  }
  ~byte_buffer();

  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  std::span<const std::byte> view() const { return {data_, size_}; }

  void clear() { size_ = 0; }
  void reserve(std::size_t capacity);

  /// Adds `count` bytes and returns the first.
  std::byte* extend(std::size_t count) {
    if (count > capacity_ - size_) reserve(size_ + (count > size_ ? count : size_));
    return data_ + std::exchange(size_, size_ + count);
  }

  void put(const void* bytes, std::size_t count) {
    if (count != 0) std::memcpy(extend(count), bytes, count);
  }

private:
  void swap(byte_buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// Writes into room that a `byte_counter` has measured.
struct byte_writer {
  std::byte* next;

  std::byte* extend(std::size_t count) { return std::exchange(next, next + count); }
  void put(const void* bytes, std::size_t count) {
    if (count != 0) std::memcpy(extend(count), bytes, count);
  }
};

struct byte_counter {
  std::size_t size = 0;

  void put(const void* /*bytes*/, std::size_t count) { size += count; }
};

[[noreturn]] void throw_damaged_bytes();

struct byte_reader {
  const std::byte* next;
  std::size_t left;

  const std::byte* take(std::size_t count) {
    if (count > left) throw_damaged_bytes();
    left -= count;
    return std::exchange(next, next + count);
  }
  void get(void* bytes, std::size_t count) {
    if (count != 0) std::memcpy(bytes, take(count), count);
  }
};

}  // namespace throng::detail
