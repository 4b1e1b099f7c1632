#pragma once

#include <cstdint>
#include <vector>

#include "throng/actors/geometry.hpp"

namespace throng::detail {

/// The cells of row y from `begin` up to, but without, `end`.
struct cell_run {
  std::int32_t y = 0;
  std::int32_t begin = 0;
  std::int32_t end = 0;
};

/// An immutable set of cells whose memory follows the number of runs, however far apart they lie.
class cell_runs {
public:
  /// The runs may overlap and come in any order. None is empty, and their bounds fit an extent.
  explicit cell_runs(std::vector<cell_run> runs);

  /// The top left corner and the size of the bounding box; both zero for an empty set.
  point corner() const { return corner_; }
  extent size() const { return size_; }

  std::uint64_t population() const { return population_; }

  /// Constant time where the runs are evenly spread, and logarithmic at worst.
  bool contains(std::int64_t x, std::int64_t y) const;

private:
  void measure();
  void index();

  /// The place of a cell of the bounding box in reading order.
  std::uint64_t rank(std::int64_t x, std::int64_t y) const;

  std::vector<cell_run> runs_;  // Disjoint, in reading order.
  point corner_;
  extent size_;
  std::uint64_t population_ = 0;

  // The ranks are cut into equal buckets, about one to a run, so that a search is short.
  std::vector<std::uint32_t> runs_before_bucket_;
  unsigned bucket_shift_ = 0;
};

}  // namespace throng::detail
