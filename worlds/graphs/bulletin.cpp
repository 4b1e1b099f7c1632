#include "throng/worlds/graphs/bulletin.hpp"

#include <vector>

#include "throng/actors/encode.hpp"

namespace throng::detail {

std::optional<bulletin> bulletin::read(byte_reader in, std::size_t content_size,
                                       byte_buffer& room) {
  if (load_bytes<short_slot>(in.next) != mark) return std::nullopt;
  const auto top = load_bytes<head>(in.take(sizeof(head)));
  const std::size_t contents_size = top.vertices * content_size;
  const std::byte* whole = in.next;
  if (top.is_extract != 0) {
    room.reserve(contents_size + top.vertices);
    whole = room.data();
    while (in.left != 0) {
      const auto slot = load_bytes<short_slot>(in.take(sizeof(short_slot)));
      room.data()[contents_size + slot] = *in.take(1);
      in.get(room.data() + slot * content_size, content_size);
    }
  }
  const std::byte* const flags = top.is_full != 0 ? nullptr : whole + contents_size;
  return bulletin{top.vertices, whole, reinterpret_cast<const std::uint8_t*>(flags)};
}

shipment bulletin::with_extracts(shipment outbox, const adjacency& edges, block_id first_block,
                                 std::size_t shards, std::size_t content_size) {
  byte_buffer unused;
  const auto news = read({outbox.bytes.data(), outbox.bytes.size()}, content_size, unused);
  if (!news) return outbox;
  const std::size_t entry_size = sizeof(short_slot) + 1 + content_size;
  std::vector<std::size_t> sizes(shards);
  for (const vertex_ref to : edges.others) sizes[shard_of(to)] += entry_size;

  std::vector<byte_buffer> extracts(shards);
  for (const shipment::part& each : outbox.parts) {
    if (each.start != 0 || 4 * sizes[each.to - first_block] > each.size) continue;
    byte_buffer& extract = extracts[each.to - first_block];
    extract.reserve(sizeof(head) + sizes[each.to - first_block]);
    store_bytes(
        extract.extend(sizeof(head)),
        head{.is_full = news->flags == nullptr, .is_extract = 1, .vertices = news->vertices});
  }
  for (slot_id slot = 0; slot != news->vertices; ++slot) {
    for (const vertex_ref to : edges.of(slot)) {
      byte_buffer& extract = extracts[shard_of(to)];
      if (extract.size() == 0) continue;
      append_encoded(extract, static_cast<short_slot>(slot), news->has_sent(slot));
      extract.put(news->contents + slot * content_size, content_size);
    }
  }
  for (shipment::part& each : outbox.parts) {
    const byte_buffer& extract = extracts[each.to - first_block];
    if (each.start != 0 || extract.size() == 0) continue;
    each = {each.to, outbox.bytes.size(), extract.size(), each.heads};
    outbox.bytes.put(extract.data(), extract.size());
  }
  return outbox;
}

}  // namespace throng::detail
