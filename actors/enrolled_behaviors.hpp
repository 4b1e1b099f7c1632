#pragma once

#include <vector>

namespace throng::detail {

struct behavior_type;

/// All that this program has, and so all that an actor could become.
std::vector<const behavior_type*> enrolled_behaviors();

}  // namespace throng::detail
