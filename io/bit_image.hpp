#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "throng/actors/geometry.hpp"

namespace throng {

/// A board of one bit a cell, all clear at first. Points must lie on it. Threads may set cells at
/// the same time if they keep to different rows.
class bit_image {
public:
  static constexpr std::int32_t word_bits = 64;

  explicit bit_image(extent size)
      : size_(size),
        words_per_row_((static_cast<std::size_t>(size.width) + word_bits - 1) / word_bits),
        words_(words_per_row_ * static_cast<std::size_t>(size.height)) {}

  extent size() const { return size_; }

  void set(point cell) { words_[word_of(cell)] |= bit_of(cell); }
  bool test(point cell) const { return (words_[word_of(cell)] & bit_of(cell)) != 0; }

  /// The leftmost cell is the lowest bit of the first word. Bits past the width are clear.
  std::span<const std::uint64_t> row(std::int32_t y) const {
    return std::span(words_).subspan(word_of({0, y}), words_per_row_);
  }

  bool operator==(const bit_image&) const = default;

private:
  std::size_t word_of(point cell) const {
    return static_cast<std::size_t>(cell.y) * words_per_row_ +
           static_cast<std::size_t>(cell.x) / word_bits;
  }
  static std::uint64_t bit_of(point cell) {
    return std::uint64_t{1} << (static_cast<std::size_t>(cell.x) % word_bits);
  }

  extent size_;
  std::size_t words_per_row_;
  std::vector<std::uint64_t> words_;
};

}  // namespace throng
