#include "throng/worlds/graphs/mailroom.hpp"

namespace throng::detail {

std::uint64_t wake_readers(shard& home, std::span<const routes::link> links, const bulletin& news,
                           bool has_sleepers) {
  vertex_status* const __restrict status = home.status.data();
  const std::uint8_t* const __restrict flags = news.flags;
  if (flags == nullptr) {
    if (has_sleepers) {
      for (const routes::link each : links) status[each.to] = vertex_status::awake;
    }
    return links.size();
  }
  std::uint64_t count = 0;
  for (const auto& [from, to] : links) {
    status[to] = static_cast<vertex_status>(static_cast<unsigned>(status[to]) | flags[from]);
    count += flags[from];
  }
  return count;
}

}  // namespace throng::detail
