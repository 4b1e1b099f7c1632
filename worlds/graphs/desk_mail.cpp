#include <algorithm>
#include <cstring>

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
  if (edges.others.empty()) return;
  const std::uint64_t least_volume = (edges.others.size() + home->size()) / edges_per_letter;
  std::uint64_t volume = speaker_count == home->size() ? least_volume : 0;
  for (std::uint32_t nth = 0; nth != speaker_count && volume < least_volume; ++nth) {
    volume += edges.degree(speakers[nth]);
  }
  if (volume >= least_volume) return write_bulletin();

  const std::size_t size = home->whole.kind().flat_mail_size;
  for (std::uint32_t nth = 0; nth != speaker_count; ++nth) {
    fan_out(speeches_, edges.of(speakers[nth]), {said_.data() + nth * size, size});
  }
  speeches_.pack(home->outbox);
}

void desk::write_bulletin() {
  const vertex_kind& kind = home->whole.kind();
  const std::size_t contents_size = home->size() * kind.flat_mail_size;
  const bool is_full = speaker_count == home->size();
  byte_buffer& bytes = home->outbox.bytes;
  const std::size_t size = sizeof(bulletin::head) + contents_size + (is_full ? 0 : home->size());
  std::byte* const top = bytes.extend(size);
  store_bytes(top, bulletin::head{.is_full = is_full, .vertices = home->size()});
  std::byte* const contents = top + sizeof(bulletin::head);
  if (is_full) {
    std::memcpy(contents, said, contents_size);
  } else {
    kind.spread_mail(said, {speakers, speaker_count}, home->size(), contents);
    std::byte* const flags = contents + contents_size;
    std::fill_n(flags, home->size(), std::byte{0});
    for (const short_slot slot : std::span{speakers, speaker_count}) flags[slot] = std::byte{1};
  }
  for (const auto [reader, edges] : home->mail_routes().readers()) {
    const std::uint64_t about = edges * speaker_count / home->size();
    home->outbox.parts.push_back({home->whole.block_of_tile(reader), 0, size, about});
  }
}

void desk::spell_out_bulletin() {
  shipment& outbox = home->outbox;
  if (outbox.parts.empty()) return;
  const std::size_t size = home->whole.kind().flat_mail_size;
  const auto news = bulletin::read({outbox.bytes.data(), outbox.bytes.size()}, size);
  if (!news) return;
  for (slot_id slot = 0; slot != news->vertices; ++slot) {
    if (!news->has_sent(slot)) continue;
    fan_out(speeches_, home->out.of(slot), {news->contents + slot * size, size});
  }
  for (const shipment::part& letters : outbox.parts) {
    if (letters.start == 0) continue;
    speeches_.lane_to(letters.to, letters.heads)
        .put(outbox.bytes.data() + letters.start, letters.size);
  }
  outbox = {};
  speeches_.pack(outbox);
}

}  // namespace throng::detail
