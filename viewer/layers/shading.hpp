#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/viewer/json/json.hpp"
#include "throng/viewer/layers/coloring.hpp"

namespace throng::view {

/// From 1 at the least to 255 at the greatest, both of which it notes in `header`. A number that is
/// not finite gets 0.
std::vector<std::uint8_t> shades_of_numbers(std::span<const sample> samples, bool is_log,
                                            json& header);

}  // namespace throng::view
