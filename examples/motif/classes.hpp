#pragma once

#include <cstdint>
#include <span>

#include <throng/throng.hpp>

namespace examples {

/// How the edges of a subgraph are written as one number, its *code*. Each member has a *mask* of
/// its edges with the members before it, and the code is these masks end to end.
struct motif_shape {
  unsigned size;
  /// Bits for a pair: 1, or where edges have directions 2, the lower for the one from the earlier.
  unsigned width;

  /// Where a member's mask starts in the code.
  unsigned shift_of(unsigned member) const { return width * (member * (member - 1) / 2); }
  std::size_t code_count() const { return std::size_t{1} << shift_of(size); }
};

/// Adds up counts by code into counts by canonical id, for every connected class.
throng::named_counts motif_classes(motif_shape shape, std::span<const std::int64_t> counts);

}  // namespace examples
