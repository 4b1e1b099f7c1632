#include "examples/motif/classes.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <string>
#include <vector>

namespace examples {
namespace {

/// The least sum of 2^(i * size + j) over the edges from i to j, in any order of the members.
std::uint64_t canonical_id(motif_shape shape, std::size_t code) {
  std::vector<unsigned> place(shape.size);
  std::iota(place.begin(), place.end(), 0U);
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  do {
    std::uint64_t id = 0;
    for (unsigned later = 1; later != shape.size; ++later) {
      for (unsigned earlier = 0; earlier != later; ++earlier) {
        const std::uint64_t pair = code >> (shape.shift_of(later) + shape.width * earlier);
        id |= (pair & 1) << (place[earlier] * shape.size + place[later]);
        id |= (pair >> (shape.width - 1) & 1) << (place[later] * shape.size + place[earlier]);
      }
    }
    least = std::min(least, id);
  } while (std::ranges::next_permutation(place).found);
  return least;
}

/// Whether each member is joined to an earlier one, as in some order of any connected subgraph.
bool is_grown(motif_shape shape, std::size_t code) {
  for (unsigned member = 1; member != shape.size; ++member) {
    if ((code >> shape.shift_of(member)) % (1U << (shape.width * member)) == 0) return false;
  }
  return true;
}

}  // namespace

throng::named_counts motif_classes(motif_shape shape, std::span<const std::int64_t> counts) {
  std::map<std::uint64_t, std::int64_t> classes;
  for (std::size_t code = 0; code != counts.size(); ++code) {
    if (is_grown(shape, code)) classes[canonical_id(shape, code)] += counts[code];
  }
  throng::named_counts named;
  for (const auto& [id, count] : classes) named.emplace_back(std::to_string(id), count);
  return named;
}

}  // namespace examples
