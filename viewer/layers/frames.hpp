#pragma once

#include "throng/viewer/layers/layer.hpp"

namespace throng::view {

/// All spaces call this together, and space 0 gets the answer. `asked` has the parameters of
/// `api/frame` as text. Throws `rejection`.
answer take_frame(detail::model_state& model, const json& asked, unsigned run);

}  // namespace throng::view
