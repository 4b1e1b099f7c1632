#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "throng/actors/address.hpp"
#include "throng/actors/bytes.hpp"
#include "throng/actors/stowed.hpp"

// What tiles pass to each other between two phases of a step: halos, claims and moving agents.
namespace throng::detail {

/// All that one tile has sent to another.
struct cargo {
  block_id from;
  std::span<const std::byte> bytes;
  /// How many agents are in it.
  std::uint64_t heads = 0;
  /// Where its bytes are instead, until its receiver's phase begins.
  stowed away = {};

  byte_reader reader() const { return {bytes.data(), bytes.size()}; }
  /// The same for cargo that may be stowed, which is then read into `room`.
  byte_reader reader(byte_buffer& room) const;
};

/// All that one tile has sent: one buffer, however many the receivers are.
struct shipment {
  /// Parts that follow each other may be the same bytes, which then reach each space once.
  struct part {
    block_id to = 0;
    std::uint64_t start = 0;
    std::uint64_t size = 0;
    std::uint64_t heads = 0;
    THRONG_STATE(part, to, start, size, heads)
  };

  byte_buffer bytes;
  std::vector<part> parts;
  stowed away = {};

  void stow(stowed copy) {
    away = std::move(copy);
    bytes = {};
  }

  /// For one that a tile keeps, which is never stowed.
  void save(byte_buffer& out) const;
  void load(byte_reader& in);

  /// A copy of what one tile has received, with each part addressed to its sender, and back again.
  static shipment of(std::span<const cargo> received);
  std::vector<cargo> unpack();
};

/// A thread's lanes, in which a shipment gathers.
class freight {
public:
  /// Valid until the next call.
  byte_buffer& lane_to(block_id tile, std::uint64_t heads = 0);
  /// In place of writing to lanes.
  void send_whole(shipment packed) { whole_ = std::move(packed); }
  /// Adds what the lanes hold, and leaves them empty.
  void pack(shipment& packed) {
    if (!whole_.parts.empty()) packed = std::exchange(whole_, {});
    if (open_ != 0) pack_lanes(packed);
  }

private:
  struct lane {
    block_id to = 0;
    byte_buffer bytes = {};
    std::uint64_t heads = 0;
  };

  std::size_t& entry_for(block_id tile);
  void pack_lanes(shipment& packed);

  shipment whole_;
  /// Those in use come first.
  std::vector<lane> lanes_;
  std::size_t open_ = 0;
  /// A hash table of lanes, counted from 1.
  std::vector<std::size_t> table_;
};

}  // namespace throng::detail
