#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

#include <fmt/format.h>
#include <malloc.h>

#include "throng/actors/behavior_type.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/memory.hpp"
#include "throng/worlds/graphs/counting_sort.hpp"
#include "throng/worlds/graphs/graph_world.hpp"
#include "throng/worlds/graphs/partition.hpp"
#include "throng/worlds/graphs/spools.hpp"

// Every space streams the whole source, comes to the same partition, and keeps the edges of its own
// shards. Until then edges lie in spools, so only the arrays by vertex have to fit in memory.
namespace throng::detail {
namespace {

/// Stands for a weight that the type of vertex has no use for.
struct unweighted {
  unweighted() = default;
  explicit unweighted(double /*weight*/) {}
};

template <class Weight>
struct numbered_edge {
  std::uint32_t from;
  std::uint32_t to;
  [[no_unique_address]] Weight weight;
};

/// An edge as the shard at one of its ends sees it.
template <class Weight>
struct edge_end {
  vertex_ref other;
  short_slot slot;
  direction ways;
  [[no_unique_address]] Weight weight;
};

/// The arrays by vertex cannot be parked, so a cap must cover what they take beyond the leeway that
/// any run has.
void require_room_to_cut(const graph_outline& outline, std::uint64_t max_memory) {
  constexpr double leeway = 48 << 20;
  const double bytes = static_cast<double>(outline.ids.size()) * (outline.names.empty() ? 40 : 100);
  const std::string what =
      fmt::format("cut a graph of {} vertices into blocks", outline.ids.size());
  require_memory(bytes, "the arrays to " + what);
  if (max_memory == 0 || bytes - leeway <= static_cast<double>(max_memory)) return;
  throw resource_error(fmt::format("max-memory is too small to {}: the smallest that works is {}",
                                   what, amount_of_memory(bytes - leeway)));
}

template <class Weight>
class graph_loader {
public:
  graph_loader(const graph_source& source, std::uint64_t per_shard, std::uint64_t budget,
               const settings& options)
      : budget_(budget), spill_dir_(options.spill_dir), listed_(1, budget, spill_dir_) {
    std::uint64_t count = 0;
    std::uint64_t named = 0;
    outline = source([&](std::span<const listed_edge> batch) {
      for (const auto [from, to, weight] : batch) {
        named = std::max(named, std::uint64_t{std::max(from, to)} + 1);
        if (from == to) continue;
        listed_.add(0, numbered_edge<Weight>{from, to, Weight{weight}});
        ++count;
        fingerprint +=
            mix(std::uint64_t{from} << 32 | to) * (std::bit_cast<std::uint64_t>(weight) | 1);
      }
    });
    check_outline(named);
    require_room_to_cut(outline, options.max_memory);
    for (const vertex_id id : outline.ids) fingerprint = fingerprint * golden_ratio + id;
    for (const std::string& name : outline.names) {
      for (const char letter : name)
        fingerprint = fingerprint * golden_ratio + std::uint8_t(letter);
    }
    partitioner cutter{static_cast<std::uint32_t>(outline.ids.size()), count};
    for_each_listed(cutter.degrees(), [&](const auto& edge) { cutter.see(edge.from, edge.to); });
    parts = std::move(cutter).finish(per_shard);
  }

  graph_outline outline;
  partition parts;
  /// Tells one graph from another, for a checkpoint.
  std::uint64_t fingerprint = 0;

  /// Keeps for each shard of this space the ends of edges that it has.
  void deal_edges(const graph_world& whole) {
    std::vector<vertex_ref> refs(outline.ids.size());
    std::vector<std::uint8_t> is_ours(whole.tile_count());
    for (shard_number each = 0; each != is_ours.size(); ++each) {
      is_ours[each] = whole.is_in_this_space(whole.block_of_tile(each)) ? 1 : 0;
      for (slot_id slot = 0; const auto member : parts.members(each)) {
        refs[member] = ref_to(each, slot++);
      }
    }
    ends_.emplace(is_ours.size(), budget_, spill_dir_);
    const direction onward = outline.is_directed ? direction::out : direction::both;
    const auto deal = [&](vertex_ref own, vertex_ref other, direction ways, Weight weight) {
      if (is_ours[shard_of(own)] == 0) return;
      ends_->add(shard_of(own), edge_end<Weight>{other, slot_of(own), ways, weight});
    };
    for_each_listed(refs, [&](const auto& edge) {
      deal(refs[edge.from], refs[edge.to], onward, edge.weight);
      deal(refs[edge.to], refs[edge.from], reversed(onward), edge.weight);
    });
    listed_.drop(0);
  }

  void fill(shard& home) {
    for (const std::uint32_t member : parts.members(home.number)) {
      home.ids.push_back(outline.ids[member]);
      if (!outline.names.empty()) home.names.push_back(std::move(outline.names[member]));
    }
    home.status.assign(home.size(), vertex_status::awake);
    const std::vector<edge_end<Weight>> ends = take_sorted_ends(home);
    const bool is_symmetric = home.whole.is_symmetric();
    list_edges(home, ends, home.out, is_symmetric ? direction::both : direction::out);
    if (!is_symmetric) list_edges(home, ends, home.in, direction::in);
    if (home.whole.kind().flat_mail_size != 0) home.mail_routes().tune();
  }

private:
  void check_outline(std::uint64_t named) const {
    constexpr std::uint64_t most_vertices = std::uint64_t{1} << 30;
    const std::size_t count = outline.ids.size();
    if (count > most_vertices) {
      throw input_error(
          fmt::format("a graph has {} vertices at most, not {}", most_vertices, count));
    }
    const auto is_whole = [count](const vertex_column& each) {
      return std::max(each.numbers.size(), each.texts.size()) == count;
    };
    if (named > count || (!outline.names.empty() && outline.names.size() != count) ||
        !std::ranges::all_of(outline.attributes, is_whole)) {
      throw std::logic_error("a graph's outline needs an entry for each vertex in all its arrays");
    }
  }

  /// `visit` is going to look both ends up in `by_vertex`.
  void for_each_listed(const auto& by_vertex, const auto& visit) const {
    listed_.read<numbered_edge<Weight>>(0, [&](auto piece) {
      for (std::size_t nth = 0; nth != piece.size(); ++nth) {
        const auto& soon = piece[std::min(nth + 24, piece.size() - 1)];
        __builtin_prefetch(&by_vertex[soon.from]);
        __builtin_prefetch(&by_vertex[soon.to]);
        visit(piece[nth]);
      }
    });
  }

  /// By vertex, and then by the other end.
  std::vector<edge_end<Weight>> take_sorted_ends(const shard& home) {
    std::vector<edge_end<Weight>> ends;
    std::vector<edge_end<Weight>> spare;
    ends.reserve(ends_->bytes_in(home.number) / sizeof(edge_end<Weight>));
    ends_->template read<edge_end<Weight>>(
        home.number, [&](auto piece) { ends.insert(ends.end(), piece.begin(), piece.end()); });
    ends_->drop(home.number);
    counting_sort(ends, spare, block_size, [](const auto& end) { return slot_of(end.other); });
    counting_sort(ends, spare, home.whole.tile_count(),
                  [](const auto& end) { return shard_of(end.other); });
    counting_sort(ends, spare, home.size(), [](const auto& end) { return end.slot; });
    return ends;
  }

  /// Lists the ends that run any of the `wanted` ways. Repeats become one, of their least weight.
  static void list_edges(const shard& home, std::span<const edge_end<Weight>> ends,
                         adjacency& edges, direction wanted) {
    const vertex_kind& kind = home.whole.kind();
    const std::size_t value_size = wanted == direction::in ? 0 : kind.edge_size;
    edges.first.assign(home.size() + 1, 0);
    edges.others.reserve(ends.size());
    edges.values.resize(ends.size() * value_size);
    for (auto next = ends.begin(); next != ends.end();) {
      const edge_end<Weight>& first = *next;
      unsigned ways = 0;
      double weight = std::numeric_limits<double>::infinity();
      for (; next != ends.end() && next->slot == first.slot && next->other == first.other; ++next) {
        const unsigned more = static_cast<unsigned>(next->ways) & static_cast<unsigned>(wanted);
        ways |= more;
        if constexpr (std::is_same_v<Weight, double>) {
          if (more != 0) weight = std::min(weight, next->weight);
        }
      }
      if (ways == 0) continue;
      std::byte* const value = edges.values.data() + edges.others.size() * value_size;
      if (value_size != 0) {
        kind.keeps_directions ? void(*value = static_cast<std::byte>(ways))
                              : kind.make_edge(weight, value);
      }
      edges.others.push_back(first.other);
      ++edges.first[first.slot + 1U];
    }
    std::inclusive_scan(edges.first.begin(), edges.first.end(), edges.first.begin());
    edges.values.resize(edges.others.size() * value_size);
    edges.values.shrink_to_fit();
    edges.others.shrink_to_fit();
  }

  std::uint64_t budget_;
  std::string spill_dir_;
  spools listed_;
  std::optional<spools> ends_;
};

/// The memory that each of the two spools may take.
std::uint64_t spool_budget(const settings& options, bool is_alone) {
  constexpr std::uint64_t modest = std::uint64_t{32} << 20;
  if (options.max_memory != 0) return std::clamp(options.max_memory / 8, modest / 16, modest);
  return is_alone && options.max_live == 0 ? std::numeric_limits<std::uint64_t>::max() : modest;
}

std::uint64_t shard_count(const partition& parts, std::uint64_t room_to_grow) {
  const std::uint64_t slots = parts.order.size() + std::min(room_to_grow, std::uint64_t{1} << 32);
  const std::uint64_t count = std::max<std::uint64_t>(parts.shard_count(), slots / slot_limit + 1);
  if (count <= most_shards) return count;
  throw input_error(fmt::format("a graph has {} blocks at most, not {}", most_shards, count));
}

}  // namespace

void refuse_weight(double weight) {
  throw input_error(fmt::format("an edge of this model cannot have the weight {}", weight));
}

void graph_world::load(const graph_source& source, const graph_options& options,
                       vertex_maker make) {
  if (is_hollow()) return;
  const auto load_with = [&]<class Weight>(Weight /*type*/) {
    graph_loader<Weight> loader{source, options.per_block, spool_budget(run_options(), is_alone()),
                                run_options()};
    partition& parts = loader.parts;
    parts.pad_to(shard_count(parts, options.room_to_grow));
    is_directed_ = loader.outline.is_directed;
    geometry_ =
        fmt::format("{} graph {:016x} of {} vertices", is_directed_ ? "directed" : "undirected",
                    loader.fingerprint, parts.order.size());
    require_room(static_cast<double>(parts.order.size()), kind_.type->size, kind_.type->name());
    lay_out(
        parts.shard_count(), kind_.type,
        [&](std::uint64_t nth) { return parts.members(nth).size(); },
        [&](void* vertices, std::uint64_t nth) {
          for (slot_id slot = 0; const std::uint32_t member : parts.members(nth)) {
            make(static_cast<std::byte*>(vertices) + slot * kind_.type->size,
                 {loader.outline, member, ref_to(static_cast<shard_number>(nth), slot)});
            ++slot;
          }
        });
    loader.deal_edges(*this);
    // Other threads have heaps of their own, and could not use what this one has freed by now.
    if (run_options().threads > 1) ::malloc_trim(0);
    call([&](desk& at) { loader.fill(*at.home); });
  };
  kind_.make_edge != nullptr ? load_with(0.0) : load_with(unweighted{});
  if (kind_.initialize != nullptr) call([this](desk& at) { kind_.initialize(at, 0); });
}

}  // namespace throng::detail
