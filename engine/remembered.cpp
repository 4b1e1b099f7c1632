#include "throng/engine/remembered.hpp"

#include <stdexcept>

#include "throng/spaces/space.hpp"

namespace throng {

void detail::require_model_thread(const space& home) {
  if (!home.runs_handlers()) return;
  throw std::logic_error(
      "a handler cannot change what the model remembers: count in a field and sum that, or use "
      "reduce_all. To read it, use value()");
}

}  // namespace throng
