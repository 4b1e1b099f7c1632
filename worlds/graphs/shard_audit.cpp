#include <algorithm>
#include <optional>
#include <utility>

#include "throng/actors/damage.hpp"
#include "throng/schedulers/roster.hpp"
#include "throng/worlds/graphs/bulletin.hpp"
#include "throng/worlds/graphs/graph_world.hpp"

namespace throng::detail {
namespace {

/// Returns how many have both ends in the shard.
std::size_t audit_edges(const shard& home, const adjacency& edges) {
  require_intact(edges.first.size() == home.size() + 1 && edges.first.front() == 0 &&
                 edges.first.back() == edges.others.size() && std::ranges::is_sorted(edges.first));
  for (slot_id slot = 0; slot != home.size(); ++slot) {
    const std::span<const vertex_ref> others = edges.of(slot);
    if (others.empty()) continue;
    require_intact(!home.is_gone(slot) && std::ranges::is_sorted(others) &&
                   shard_of(others.back()) < home.whole.tile_count());
  }
  std::size_t within = 0;
  for (const vertex_ref other : edges.others) {
    if (shard_of(other) != home.number) continue;
    require_intact(!home.is_gone(slot_of(other)));
    ++within;
  }
  return within;
}

/// Letters need no audit, as their readers check them.
void audit_bulletin(const shard& home, byte_reader in) {
  const std::size_t content_size = home.whole.kind().flat_mail_size;
  if (byte_reader ahead = in; content_size == 0 || decoded<short_slot>(ahead) != bulletin::mark) {
    return;
  }
  const auto top = load_bytes<bulletin::head>(in.take(sizeof(bulletin::head)));
  require_intact(top.is_extract == 0 && top.vertices <= home.size());
  in.take(top.vertices * content_size);
  if (top.is_full != 0) return;
  const std::span flags{in.take(top.vertices), top.vertices};
  require_intact(std::ranges::all_of(flags, [](std::byte flag) { return flag <= std::byte{1}; }));
}

void audit_outbox(const shard& home) {
  const auto& [bytes, parts, away] = home.outbox;
  const byte_reader all{bytes.data(), bytes.size()};
  if (all.left != 0) audit_bulletin(home, all);
  // A bulletin has a part for each reader.
  std::optional<std::pair<std::uint64_t, std::uint64_t>> last;
  for (const auto& [to, start, size, heads] : parts) {
    require_intact(to - home.whole.block_of_tile(0) < home.whole.tile_count());
    if (std::exchange(last, std::pair{start, size}) == std::pair{start, size}) continue;
    byte_reader rest = all;
    rest.take(start);
    audit_bulletin(home, {rest.take(size), size});
  }
}

}  // namespace

void shard::audit(const roster& seated) const {
  require_intact(ids.size() <= slot_limit && status.size() == size() && seated.size() == size() &&
                 seated.starts_with(size(), whole.kind().type));
  require_intact(
      std::ranges::all_of(status, [](auto each) { return each <= vertex_status::gone; }));
  require_intact(std::ranges::count(status, vertex_status::gone) == gone);
  require_intact(changes.parts.empty() && changes.bytes.size() == 0 && newborns.empty());

  const std::size_t within = audit_edges(*this, out);
  require_intact(out.values.size() == out.others.size() * whole.kind().edge_size);
  require_intact(whole.is_symmetric() || audit_edges(*this, in) == within);
  for (const auto& agents : flocks) {
    require_intact(std::ranges::all_of(agents->slots, [&](slot_id at) { return at < size(); }));
  }
  audit_outbox(*this);
}

}  // namespace throng::detail
