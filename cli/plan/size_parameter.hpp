#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "throng/cli/plan/graph_sampler.hpp"
#include "throng/cli/plan/sample.hpp"
#include "throng/cli/request/request.hpp"

namespace throng::cli::planning {

/// A parameter whose value could be shrunk.
struct size_parameter {
  enum kind_type : std::uint8_t { count, extent, graph };

  std::string name;
  /// In the run being planned.
  std::string value;
  kind_type kind = count;
  /// How many things, cells or edges that is.
  double units = 0;
  std::shared_ptr<const graph_sampler> sampler = {};
  /// What changes in a graph's samples besides: a vertex to start from, a file of all vertices.
  std::vector<argument> companions = {};
};

/// The model's whole numbers, extents and graphs, with the most units first. It reads each file
/// that a parameter names, to see if it is a graph. If there are `only` names, it looks at no
/// others, and throws `input_error` unless all are such.
std::vector<size_parameter> shrinkable_parameters(
    const model_description& model, const request& run,
    const std::optional<std::vector<std::string>>& only);

/// Shrinks all alike, so that densities hold. The first comes as near to `share` as it can from
/// below, and the others follow it.
trial shrunk_to(double share, std::span<const size_parameter> sizes,
                const std::filesystem::path& scratch);

}  // namespace throng::cli::planning
