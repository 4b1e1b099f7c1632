#include "throng/schedulers/freight.hpp"

#include <algorithm>

#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"
#include "throng/actors/random.hpp"

namespace throng::detail {

byte_reader cargo::reader(byte_buffer& room) const {
  if (!away) return reader();
  room.clear();
  away.append_to(room);
  return {room.data(), room.size()};
}

void shipment::save(byte_buffer& out) const {
  append_encoded(out, parts, std::uint64_t{bytes.size()});
  out.put(bytes.data(), bytes.size());
}

void shipment::load(byte_reader& in) {
  decode(in, parts);
  const auto size = decoded<std::uint64_t>(in);
  bytes.put(in.take(size), size);
}

shipment shipment::of(std::span<const cargo> received) {
  shipment copy;
  std::size_t size = 0;
  for (const cargo& each : received) size += each.bytes.size() + each.away.size;
  copy.bytes.reserve(size);
  for (const cargo& each : received) {
    copy.parts.push_back(
        {each.from, copy.bytes.size(), each.bytes.size() + each.away.size, each.heads});
    copy.bytes.put(each.bytes.data(), each.bytes.size());
    if (each.away) each.away.append_to(copy.bytes);
  }
  return copy;
}

std::vector<cargo> shipment::unpack() {
  if (away) std::exchange(away, {}).append_to(bytes);
  std::vector<cargo> received;
  received.reserve(parts.size());
  for (const auto& [from, start, size, heads] : parts) {
    received.push_back({from, bytes.view().subspan(start, size), heads});
  }
  return received;
}

std::size_t& freight::entry_for(block_id tile) {
  for (std::size_t at = tile * golden_ratio >> 32;; ++at) {
    std::size_t& entry = table_[at & (table_.size() - 1)];
    if (entry == 0 || lanes_[entry - 1].to == tile) return entry;
  }
}

byte_buffer& freight::lane_to(block_id tile, std::uint64_t heads) {
  if (2 * open_ >= table_.size()) {
    table_.assign(std::max<std::size_t>(4 * open_, 32), 0);
    for (std::size_t index = 0; index != open_; ++index) entry_for(lanes_[index].to) = index + 1;
  }
  std::size_t& entry = entry_for(tile);
  if (entry == 0) {
    if (open_ == lanes_.size()) lanes_.emplace_back();
    lanes_[open_].to = tile;
    entry = ++open_;
  }
  lanes_[entry - 1].heads += heads;
  return lanes_[entry - 1].bytes;
}

void freight::pack_lanes(shipment& packed) {
  constexpr std::size_t most_bytes_kept = std::size_t{256} << 10;
  const auto used = std::span{lanes_}.first(std::exchange(open_, 0));
  std::size_t size = packed.bytes.size();
  for (const lane& each : used) size += each.bytes.size();
  packed.bytes.reserve(size);
  for (lane& each : used) {
    packed.parts.push_back(
        {each.to, packed.bytes.size(), each.bytes.size(), std::exchange(each.heads, 0)});
    packed.bytes.put(each.bytes.data(), each.bytes.size());
    each.bytes.clear();
    if (each.bytes.capacity() > most_bytes_kept) each.bytes = {};
  }
  table_.clear();
}

}  // namespace throng::detail
