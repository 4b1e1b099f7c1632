#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "throng/support/memory.hpp"
#include "throng/worlds/area.hpp"

namespace throng::detail {

/// A count for each place. Clearing takes time by the agents, not by the places.
template <class Count>
class cell_counts {
public:
  bool is_built() const { return cells_ != 0; }

  void start(std::size_t cells, std::size_t agents) {
    reserve_in_huge_pages(counts_, cells);
    if (counts_.size() < cells) counts_.resize(cells);
    cells_ = cells;
    is_dense_ = is_dense(agents, cells);
  }

  void clear() {
    if (is_dense_) std::fill_n(counts_.begin(), cells_, 0);
    for (const cell_id cell : touched_) counts_[cell] = 0;
    touched_.clear();
    cells_ = 0;
  }

  const Count* data() const { return counts_.data(); }
  Count operator[](cell_id cell) const { return counts_[cell]; }
  void add(cell_id cell, Count amount = 1) {
    counts_[cell] += amount;
    if (!is_dense_) touched_.push_back(cell);
  }
  void subtract(cell_id cell, Count amount = 1) { counts_[cell] -= amount; }

private:
  std::vector<Count> counts_;
  std::vector<cell_id> touched_;
  std::size_t cells_ = 0;
  bool is_dense_ = false;
};

}  // namespace throng::detail
