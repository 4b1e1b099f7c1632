#pragma once

#include <cstdint>
#include <functional>

#include "throng/viewer/layers/layer.hpp"

namespace throng::view {

/// What is left to do of an answer once the run has gone on.
using answer = std::function<response()>;

/// All spaces call this together, and space 0 gets the answer. `asked` has the parameters of
/// `api/frame` as text. Throws `rejection`.
answer take_frame(detail::model_state& model, const json& asked, unsigned run);

}  // namespace throng::view
