#include "throng/worlds/buckets.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

/// Keeps those of `found` whose way is no longer than `radius`.
template <class Position>
[[gnu::always_inline]] inline std::size_t keep_within(double radius, agent_index* found,
                                                      std::size_t candidates, Position* ways,
                                                      const auto& way_to) {
  std::size_t count = 0;
  for (std::size_t nth = 0; nth != candidates; ++nth) {
    const agent_index other = found[nth];
    const Position way = way_to(other);
    found[count] = other;
    ways[count] = way;
    count += dot(way, way) <= radius * radius ? 1U : 0U;
  }
  return count;
}

}  // namespace

template <class Position>
void buckets<Position>::build(const crowd<Position>& agents, const bins<Position>& cells,
                              const Position& sides, bool wraps) {
  cells_ = cells;
  most_agents_ = 4 * std::size_t{agents.size()} + 64;
  sides_ = sides;
  for (std::size_t axis = 0; axis != axes; ++axis) per_side_[axis] = wraps ? 1 / sides[axis] : 0;
  buckets_.assign(cells.cell_count(), {});
  berths_.assign(agents.size(), {});
  agents.for_each_living([&](agent_index agent, const Position& at) {
    const cell_id cell = cells.cell_of(at);
    berths_[agent] = {cell, buckets_[cell].size++};
  });
  std::uint32_t end = 0;
  for (bucket& each : buckets_) {
    each.capacity = each.size + 1;
    each.first = std::exchange(end, end + each.capacity);
  }
  pool_.resize(std::size_t{end} + chunk);
  agents.for_each_living([&](agent_index agent, const Position&) {
    pool_[buckets_[berths_[agent].cell].first + berths_[agent].slot] = agent;
  });
}

template <class Position>
void buckets<Position>::enlarge(bucket& full) {
  const std::size_t first = pool_.size() - chunk;
  const std::size_t capacity = 2 * std::size_t{full.capacity} + 2;
  if (first + capacity > no_agent) throw resource_error("too many agents move within one tile");
  pool_.resize(first + capacity + chunk);
  std::copy_n(pool_.data() + full.first, full.size, pool_.data() + first);
  full.first = static_cast<std::uint32_t>(first);
  full.capacity = static_cast<std::uint32_t>(capacity);
}

template <class Position>
void buckets<Position>::insert(agent_index agent, cell_id cell) {
  bucket& in = buckets_[cell];
  if (in.size == in.capacity) enlarge(in);
  pool_[in.first + in.size] = agent;
  berths_[agent] = {cell, in.size++};
}

template <class Position>
void buckets<Position>::add(agent_index agent, const Position& at) {
  berths_.emplace_back();
  insert(agent, cells_.cell_of(at));
}

template <class Position>
void buckets<Position>::erase(agent_index agent) {
  const auto [cell, slot] = berths_[agent];
  bucket& in = buckets_[cell];
  const agent_index last = pool_[in.first + slot] = pool_[in.first + --in.size];
  berths_[last].slot = slot;
  berths_[agent].cell = no_cell;
}

template <class Position>
void buckets<Position>::move(agent_index agent, const Position& to) {
  const cell_id cell = cells_.cell_of(to);
  if (cell == berths_[agent].cell) return;
  erase(agent);
  insert(agent, cell);
}

/// Copies the buckets in a box of cells, and notes where the asker lands among them.
template <class Position>
struct buckets<Position>::gathering {
  template <std::size_t Axes>
  [[gnu::always_inline]] void add_box(const buckets& from, cell_id outer) {
    const std::uint32_t side = from.cells_.count_along(Axes - 1);
    for (auto [at, left] = box[Axes - 1]; left != 0; --left, at = at + 1 == side ? 0 : at + 1) {
      if constexpr (Axes > 1) {
        add_box<Axes - 1>(from, outer * side + at);
      } else {
        add_cell(outer * side + at);
      }
    }
  }

  [[gnu::always_inline]] void add_cell(cell_id cell) {
    const std::size_t size = all[cell].size;
    const agent_index* const source = pool + all[cell].first;
    std::memcpy(end, source, chunk * sizeof(agent_index));
    for (std::size_t done = chunk; done < size; done += chunk) {
      std::memcpy(end + done, source + done, chunk * sizeof(agent_index));
    }
    askers_cell = cell == asker.cell ? end : askers_cell;
    end += size;
  }

  const bucket* all;
  const agent_index* pool;
  berth asker;
  agent_index* end;
  agent_index* askers_cell = nullptr;
  std::array<typename bins<Position>::stretch, axes> box = {};
};

template <class Position>
std::size_t buckets<Position>::find_within(const Position* positions, const Position& from,
                                           double radius, agent_index except, agent_index* found,
                                           Position* ways) const {
  const Position center = from;
  gathering near{buckets_.data(), pool_.data(), except == no_agent ? berth{} : berths_[except],
                 found};
  bool may_wrap = false;
  for (std::size_t axis = 0; axis != axes; ++axis) {
    near.box[axis] = cells_.around(center[axis], radius, axis);
    may_wrap |= (center[axis] <= radius) | (center[axis] + radius >= sides_[axis]);
  }
  near.template add_box<axes>(*this, 0);
  if (near.askers_cell != nullptr) near.askers_cell[near.asker.slot] = *--near.end;
  const auto candidates = static_cast<std::size_t>(near.end - found);

  if (!may_wrap) {
    return keep_within(radius, found, candidates, ways,
                       [=](agent_index other) { return positions[other] - center; });
  }
  return keep_within(radius, found, candidates, ways,
                     [=, sides = sides_, per_side = per_side_](agent_index other) {
                       // Adding and taking away this rounds to a whole number of sides, without a
                       // branch.
                       constexpr double whole = 0x1.8p52;
                       Position way = positions[other] - center;
                       for (std::size_t axis = 0; axis != axes; ++axis) {
                         way[axis] -= (way[axis] * per_side[axis] + whole - whole) * sides[axis];
                       }
                       return way;
                     });
}

template class buckets<vec2>;
template class buckets<vec3>;

}  // namespace throng::detail
