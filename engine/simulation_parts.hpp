#pragma once

#include <exception>

#include "throng/engine/model_state.hpp"

namespace throng {

struct simulation::parts : detail::model_state {
  using model_state::model_state;

  /// Does what all spaces do together. A failure here is theirs too.
  auto jointly(const auto& action) {
    require_sound();
    try {
      return action();
    } catch (...) {
      failure = std::current_exception();
      home.abort(failure);
      throw;
    }
  }

  /// A failed step is half done, so nothing may be read from it or built on it.
  void require_sound() const {
    if (failure) std::rethrow_exception(failure);
  }

  /// For a run that resumes: with the arguments spelt as its checkpoint has them.
  static settings comparable(settings options, const model_function& build);
  detail::script_state script() const;
  void resume();
  bool is_over(const condition& is_done);
  void run(std::optional<std::uint64_t> last, const condition& is_done);
  /// Runs jointly. Throws `resource_error` if a cap is outgrown, which leaves the run sound.
  void advance(std::optional<std::uint64_t> last, const condition& is_done);

  std::exception_ptr failure;
};

}  // namespace throng
