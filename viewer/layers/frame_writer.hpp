#pragma once

#include <string>
#include <vector>

#include "throng/viewer/json/json.hpp"
#include "throng/viewer/layers/samples.hpp"

namespace throng::view {

/// One layer of a frame, with the samples of all spaces.
struct sampled_layer {
  std::size_t number;
  color_choice choice;
  /// Unset for dots.
  std::optional<lattice> mesh;
  layer_samples samples;
};

/// The answer to `api/frame`. `header` has all but the layers.
response write_frame(json header, const std::vector<sampled_layer>& layers, vec2 origin);

}  // namespace throng::view
