#pragma once

namespace throng {
namespace detail {

class space;

void require_model_thread(const space& home);

}  // namespace detail

/// A value that the model function keeps from step to step. Copies of the handle share it.
template <class T>
class remembered {
public:
  remembered(T& value, const detail::space& home) : value_(&value), home_(&home) {}

  /// Both throw in a handler, whose changes would differ from space to space.
  T& operator*() const { return *operator->(); }
  T* operator->() const {
    detail::require_model_thread(*home_);
    return value_;
  }
  /// For reading anywhere.
  const T& value() const { return *value_; }

private:
  T* value_;
  const detail::space* home_;
};

}  // namespace throng
