#include "throng/worlds/occupancy.hpp"

#include <algorithm>

#include "throng/support/memory.hpp"

namespace throng::detail {

template <class Position>
void occupancy<Position>::build(const crowd<Position>& agents, const area<Position>& bounds) {
  bounds_ = bounds;
  agents_ = agents.size();
  reserve_in_huge_pages(heads_, bounds.cell_count());
  if (heads_.size() < bounds.cell_count()) heads_.resize(bounds.cell_count());
  if (links_.size() <= agents_) {
    const std::size_t room = agents_ + agents_ / 8 + 1;
    reserve_in_huge_pages(links_, room);
    links_.resize(room);
  }
  agents.for_each_living([this, box = bounds](agent_index agent, const Position& at) {
    insert(agent, box.cell_of(at));
  });
}

// The link of one who was dead already is stale, but names a cell that there is.
template <class Position>
void occupancy<Position>::clear() {
  if (is_dense(agents_, bounds_.cell_count())) {
    std::fill_n(heads_.begin(), bounds_.cell_count(), 0);
  } else {
    for (std::size_t entry = 1; entry <= agents_; ++entry) heads_[links_[entry].cell] = 0;
  }
}

THRONG_FOR_GRID_POSITIONS(occupancy)

}  // namespace throng::detail
