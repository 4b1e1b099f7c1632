#pragma once

#include <utility>

namespace throng::detail {

/// Sets a flag for the length of a scope.
class scoped_flag {
public:
  scoped_flag(bool& flag, bool value) : flag_(flag), before_(std::exchange(flag, value)) {}
  scoped_flag(const scoped_flag&) = delete;
  scoped_flag& operator=(const scoped_flag&) = delete;
  ~scoped_flag() { flag_ = before_; }

private:
  bool& flag_;
  bool before_;
};

}  // namespace throng::detail
