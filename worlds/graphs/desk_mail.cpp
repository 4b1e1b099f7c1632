#include <algorithm>
#include <numeric>
#include <utility>

#include "throng/worlds/graphs/bulletin.hpp"
#include "throng/worlds/graphs/desk.hpp"
#include "throng/worlds/graphs/graph_world.hpp"

namespace throng::detail {
namespace {

/// How many edges a bulletin is read along in the time that a letter takes along one.
constexpr std::uint64_t edges_per_letter = 6;

}  // namespace

void desk::fan_out(freight& lanes, std::span<const vertex_ref> to,
                   std::span<const std::byte> content) {
  for (auto first = to.begin(); first != to.end();) {
    const auto last = std::find_if(
        first, to.end(), [first](vertex_ref other) { return shard_of(other) != shard_of(*first); });
    const auto count = static_cast<short_slot>(last - first);
    byte_writer letter{
        lane_of(lanes, *first, count).extend((count + 1U) * sizeof(short_slot) + content.size())};
    encode(letter, count);
    for (; first != last; ++first) encode(letter, slot_of(*first));
    letter.put(content.data(), content.size());
  }
}

void desk::send_speeches() {
  const adjacency& edges = home->out;
  const std::span<const sending> all{sendings_};
  const slot_id first = find_byte(all, sending::speech, 0);
  if (first == all.size() || edges.others.empty()) return;
  if (find_byte(all, sending::nothing, 0) == all.size() &&
      find_byte(all, sending::letter, 0) == all.size()) {
    return write_bulletin(true);
  }

  std::uint64_t volume = 0;
  for (slot_id slot = first; slot != all.size(); slot = find_byte(all, sending::speech, slot + 1)) {
    volume += edges.degree(slot);
    if (volume * edges_per_letter > edges.others.size() + all.size()) return write_bulletin(false);
  }
  const std::size_t size = home->whole.kind().flat_mail_size;
  for (slot_id slot = first; slot != all.size(); slot = find_byte(all, sending::speech, slot + 1)) {
    fan_out(speeches_, edges.of(slot), {static_cast<std::byte*>(said()) + slot * size, size});
  }
  speeches_.pack(home->outbox);
}

void desk::write_bulletin(bool is_full) {
  const vertex_kind& kind = home->whole.kind();
  const auto vertices = static_cast<slot_id>(sendings_.size());
  draft_.extend(sizeof(bulletin::head) + vertices * kind.flat_mail_size);
  store_bytes(draft_.data(), bulletin::head{.is_full = is_full, .vertices = vertices});
  std::uint64_t speakers = vertices;
  if (!is_full) {
    const std::span flags{reinterpret_cast<std::uint8_t*>(draft_.extend(vertices)), vertices};
    std::ranges::transform(sendings_, flags.begin(),
                           [](sending one) { return one == sending::speech; });
    speakers = std::reduce(flags.begin(), flags.end(), 0U);
    kind.fill_silence(said(), flags);
  }
  for (const auto [reader, edges] : home->mail_routes().readers()) {
    const std::uint64_t about = edges * speakers / vertices;
    home->outbox.parts.push_back({home->whole.block_of_tile(reader), 0, draft_.size(), about});
  }
  home->outbox.bytes = std::exchange(draft_, {});
}

void desk::spell_out_bulletin(const std::vector<bool>& is_changing) {
  auto& [bytes, parts, away] = home->outbox;
  if (parts.empty()) return;
  const std::size_t size = home->whole.kind().flat_mail_size;
  const auto news = bulletin::read({bytes.data(), bytes.size()}, size, scratch_);
  if (!news) return;
  std::vector<bool> gets_letters(is_changing.size());
  const auto readers_lost = std::erase_if(parts, [&](const shipment::part& each) {
    const std::size_t reader = each.to - home->whole.block_of_tile(0);
    if (each.start != 0 || !(is_changing[reader] || is_changing[home->number])) return false;
    gets_letters[reader] = true;
    return true;
  });
  if (readers_lost == 0) return;

  std::vector<vertex_ref> receivers;
  for (slot_id slot = 0; slot != news->vertices; ++slot) {
    if (!news->has_sent(slot)) continue;
    receivers.clear();
    std::ranges::copy_if(home->out.of(slot), std::back_inserter(receivers),
                         [&](vertex_ref to) -> bool { return gets_letters[shard_of(to)]; });
    fan_out(speeches_, receivers, {news->contents + slot * size, size});
  }
  // They go ahead of the letters that were sent after them.
  const std::ptrdiff_t earlier = std::ssize(parts);
  speeches_.pack(home->outbox);
  std::rotate(parts.begin(), parts.begin() + earlier, parts.end());
  if (parts.empty()) home->outbox = {};
}

}  // namespace throng::detail
