#pragma once

#include <type_traits>
#include <utility>

namespace throng::detail {

template <class Signature>
class function_ref;

/// A callable that is only borrowed, for the length of a call: nothing is copied or allocated.
template <class Result, class... Arguments>
class function_ref<Result(Arguments...)> {
public:
  template <class Callable>
    requires std::is_invocable_r_v<Result, const Callable&, Arguments...>
  function_ref(const Callable& callable)  // NOLINT(google-explicit-constructor)
      : callable_(&callable), call_([](const void* erased, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(erased))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const {
    return call_(callable_, std::forward<Arguments>(arguments)...);
  }

private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace throng::detail
