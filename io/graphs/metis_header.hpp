#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "throng/io/text/line_stream.hpp"

namespace throng::detail {

/// The first line of a METIS file: `n m [fmt [ncon]]`.
struct metis_header {
  std::uint64_t vertices = 0;
  std::uint64_t edges = 0;
  bool has_sizes = false;
  std::uint64_t vertex_weights = 0;
  bool has_edge_weights = false;
};

std::optional<metis_header> parse_metis_header(std::string_view line);

/// Whether the lines to come fit METIS, and are unlike an edge list.
bool looks_like_metis(line_stream& lines);

}  // namespace throng::detail
