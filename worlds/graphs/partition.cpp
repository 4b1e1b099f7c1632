#include "throng/worlds/graphs/partition.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <ranges>
#include <utility>

#include "throng/actors/random.hpp"

namespace throng::detail {
namespace {

constexpr std::uint32_t no_cluster = std::numeric_limits<std::uint32_t>::max();

/// The clusters of one level.
struct level {
  /// In vertices.
  std::vector<std::uint32_t> sizes;
  /// `no_cluster` for one that has no edge left, and so joins none.
  std::vector<std::uint32_t> parents = {};
};

/// For each cluster, the neighbor that most of its edges lead to if any has a majority, and a
/// likely one otherwise: Boyer and Moore's vote.
std::vector<std::uint32_t> favorites(std::span<const partitioner::pair> edges,
                                     std::size_t clusters) {
  std::vector<std::uint32_t> favorite(clusters, no_cluster);
  std::vector<std::uint32_t> lead(clusters);
  const auto vote = [&](std::uint32_t voter, std::uint32_t neighbor) {
    favorite[voter] = lead[voter] == 0 ? neighbor : favorite[voter];
    lead[voter] += favorite[voter] == neighbor ? 1U : -1U;
  };
  for (const auto [one, other] : edges) {
    vote(one, other);
    vote(other, one);
  }
  return favorite;
}

/// Gives the clusters their parents, of `most` vertices at most, and returns the parents' sizes.
std::vector<std::uint32_t> join(level& clusters, std::span<const std::uint32_t> favorite,
                                std::uint64_t most) {
  std::vector<std::uint32_t> sizes;
  std::vector<std::uint32_t>& parents = clusters.parents;
  parents.assign(favorite.size(), no_cluster);
  const auto found_for = [&](std::uint32_t member) {
    parents[member] = static_cast<std::uint32_t>(sizes.size());
    sizes.push_back(clusters.sizes[member]);
  };
  for (std::uint32_t each = 0; each != favorite.size(); ++each) {
    const std::uint32_t wanted = favorite[each];
    if (wanted == no_cluster || parents[each] != no_cluster) continue;
    if (parents[wanted] == no_cluster) found_for(wanted);
    if (sizes[parents[wanted]] + std::uint64_t{clusters.sizes[each]} > most) {
      found_for(each);
    } else {
      parents[each] = parents[wanted];
      sizes[parents[each]] += clusters.sizes[each];
    }
  }
  return sizes;
}

/// Where each vertex comes if every cluster's members follow each other.
std::vector<std::uint32_t> ranks_in(std::vector<level> levels) {
  std::vector<std::uint32_t> starts;
  std::uint32_t next_root = 0;
  for (level& clusters : std::views::reverse(levels)) {
    for (std::size_t each = 0; each != clusters.sizes.size(); ++each) {
      const std::uint32_t parent = clusters.parents[each];
      std::uint32_t& next = parent == no_cluster ? next_root : starts[parent];
      clusters.sizes[each] = std::exchange(next, next + clusters.sizes[each]);
    }
    starts = std::move(clusters.sizes);
  }
  return starts;
}

std::vector<std::uint32_t> nested_order(std::vector<partitioner::pair> edges,
                                        std::size_t vertices) {
  constexpr std::uint64_t growth = 4;
  std::vector<level> levels;
  levels.push_back({std::vector<std::uint32_t>(vertices, 1)});
  for (std::uint64_t most = 2 * growth; !levels.back().sizes.empty();
       most = std::min<std::uint64_t>(most * growth, vertices)) {
    level& clusters = levels.back();
    std::vector<std::uint32_t> sizes =
        join(clusters, favorites(edges, clusters.sizes.size()), most);
    auto kept = edges.begin();
    for (const auto [one, other] : edges) {
      *kept = {clusters.parents[one], clusters.parents[other]};
      kept += kept->one != kept->other ? 1 : 0;
    }
    edges.erase(kept, edges.end());
    levels.push_back({std::move(sizes)});
  }
  edges = std::vector<partitioner::pair>{};

  const std::vector<std::uint32_t> ranks = ranks_in(std::move(levels));
  std::vector<std::uint32_t> order(vertices);
  for (std::uint32_t each = 0; each != vertices; ++each) order[ranks[each]] = each;
  return order;
}

}  // namespace

void partition::pad_to(std::size_t count) {
  std::vector<std::uint32_t> padded(count + 1);
  for (std::size_t each = 0; each <= count; ++each) {
    padded[each] = first[(each * shard_count() + count - 1) / count];
  }
  first = std::move(padded);
}

partitioner::partitioner(std::uint32_t vertices, std::uint64_t edges) : degrees_(vertices) {
  constexpr std::uint64_t edges_per_vertex = 3;
  constexpr std::uint64_t all_lots = std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t wanted = edges_per_vertex * vertices;
  last_lot_ = edges <= wanted ? all_lots : all_lots / edges * wanted;
  sample_.reserve(std::min(edges, wanted + wanted / 16));
}

void partitioner::see(std::uint32_t from, std::uint32_t to) {
  ++degrees_[from];
  ++degrees_[to];
  // A vertex with few edges would otherwise often be left with none.
  if (mix(++seen_) <= last_lot_ || degrees_[from] == 1 || degrees_[to] == 1) {
    sample_.push_back({from, to});
  }
}

partition partitioner::finish(std::uint64_t per_shard) && {
  // Enough shards for as many threads, unless they would be too small to be worth a turn or too
  // large to park.
  constexpr std::uint64_t usual_count = 16;
  const std::uint64_t most_vertices =
      per_shard != 0
          ? std::min<std::uint64_t>(per_shard, block_size)
          : std::clamp<std::uint64_t>(degrees_.size() / usual_count + 1, 1024, block_size);
  const std::uint64_t most_ends =
      std::clamp<std::uint64_t>(2 * seen_ / usual_count + 1, 1 << 13, 1 << 19);

  partition made{nested_order(std::move(sample_), degrees_.size()), {0}};
  std::uint64_t ends = 0;
  for (std::uint32_t rank = 0; rank != made.order.size(); ++rank) {
    if (rank - made.first.back() == most_vertices || ends >= most_ends) {
      made.first.push_back(rank);
      ends = 0;
    }
    ends += degrees_[made.order[rank]];
  }
  made.first.push_back(static_cast<std::uint32_t>(made.order.size()));
  degrees_ = std::vector<std::uint32_t>{};
  return made;
}

}  // namespace throng::detail
