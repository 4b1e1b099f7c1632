#pragma once

#include <cstdint>
#include <optional>

#include "throng/engine/simulation.hpp"
#include "throng/viewer/json/json.hpp"

namespace throng::view {

/// The keys of the status that stay for a whole run.
json facts_of(const simulation& run, std::optional<std::uint64_t> last_step);

/// Those that change. All spaces call this together.
json stock_of(const simulation& run);

}  // namespace throng::view
