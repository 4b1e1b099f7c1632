#pragma once

#include <string_view>
#include <utility>

#include <unistd.h>

namespace throng::detail {

/// Owns an open file or socket.
class descriptor {
public:
  explicit descriptor(int number = -1) : number_(number) {}
  descriptor(descriptor&& other) noexcept : number_(other.release()) {}
  ~descriptor() {
    if (*this) ::close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }

  /// For short texts and regular files. On failure `errno` says why.
  bool write(std::string_view text) const {
    return *this && ::write(number_, text.data(), text.size()) == std::ssize(text);
  }

private:
  int number_;
};

}  // namespace throng::detail
