#pragma once

#include <cstddef>
#include <cstdint>

#include "throng/actors/address.hpp"
#include "throng/actors/bytes.hpp"
#include "throng/actors/message.hpp"
#include "throng/actors/state_type.hpp"

// Mail is plain bytes from the moment that it is sent. It lies in runs: one `run_header` for what
// neighboring messages have in common, then a record of equal length for each:
//
//   envelope | in_reply_to, for a reply | content | due tick, while it is delayed

namespace throng::detail {

enum mail_flag : std::uint16_t {
  needs_reply_flag = 1,
  reply_flag = 2,
  /// Sent by the runtime, in an actor's name.
  notice_flag = 4,
  /// A `down` that some watcher must take.
  alarm_flag = 8,
  /// The content is a newborn.
  birth_flag = 16,
  /// A multicast from seat 0 to each actor of the block that has a case for it.
  broadcast_flag = 32,
  /// A `no_reply` in the name of an actor whose space is lost. It is void if an answer came first.
  loss_flag = 64,
  /// With `birth_flag`: a migrant that has waited to be admitted. Its timers follow its fields.
  return_flag = 128,
};

struct run_header {
  static constexpr std::uint16_t max_count = 0xffff;

  const state_type* type = nullptr;
  block_id source = 0;
  /// The source's count of messages when its turn began.
  std::uint64_t first_serial = 0;
  /// With a record's `from` added, its sender.
  address origin = {};
  std::uint32_t record_size = 0;
  std::uint16_t flags = 0;
  std::uint16_t count = 0;

  /// Field by field, as an `envelope` is.
  [[gnu::always_inline]] void store(std::byte* at) const {
    store_bytes(at + offsetof(run_header, type), static_cast<const state_type*>(type));
    store_bytes(at + offsetof(run_header, source), block_id{source});
    store_bytes(at + offsetof(run_header, first_serial), std::uint64_t{first_serial});
    store_bytes(at + offsetof(run_header, origin), std::uint64_t{origin.bits});
    store_bytes(at + offsetof(run_header, record_size), std::uint32_t{record_size});
    store_bytes(at + offsetof(run_header, flags), std::uint16_t{flags});
    store_bytes(at + offsetof(run_header, count), std::uint16_t{count});
  }

  /// Whether records can move between the two runs.
  bool is_like(const run_header& other) const {
    return source == other.source && first_serial == other.first_serial && type == other.type &&
           origin == other.origin && record_size == other.record_size && flags == other.flags;
  }
};

struct envelope {
  /// Marks one record for all the neighbors of the seat in `to`.
  static constexpr seat_id multicast = seat_id{1} << 31;
  /// In `to`, marks control mail for the block rather than one of its actors.
  static constexpr seat_id whole_block = ~seat_id{0};

  seat_id to;
  seat_id from;
  /// Counts from 1 within the source's turn.
  std::uint32_t order;

  /// Field by field: copied whole, it is built on the stack and read back in pieces of another
  /// size, which stalls the processor for longer than the rest of a send takes.
  [[gnu::always_inline]] void store(std::byte* record) const {
    store_bytes(record + offsetof(envelope, to), seat_id{to});
    store_bytes(record + offsetof(envelope, from), seat_id{from});
    store_bytes(record + offsetof(envelope, order), std::uint32_t{order});
  }
};

inline constexpr std::size_t max_record_size = std::size_t{1} << 30;

constexpr std::size_t content_offset(unsigned flags) {
  return sizeof(envelope) + ((flags & reply_flag) != 0 ? sizeof(message_id) : 0);
}

inline byte_reader content_of(const run_header& run, const std::byte* record) {
  const std::size_t offset = content_offset(run.flags);
  return {record + offset, run.record_size - offset};
}

inline address sender_of(const run_header& run, const std::byte* record) {
  return {run.origin.bits + load_bytes<envelope>(record).from};
}

/// All but `receiver` and `time`. Once inlined, it costs only the fields that a handler reads.
inline void read_header(header& into, const run_header& run, const std::byte* record) {
  const auto cover = load_bytes<envelope>(record);
  if ((run.flags & notice_flag) == 0) into.id = {run.source, run.first_serial + cover.order};
  into.sender = sender_of(run, record);
  into.needs_reply = (run.flags & needs_reply_flag) != 0;
  if ((run.flags & reply_flag) != 0) {
    into.in_reply_to = load_bytes<message_id>(record + sizeof(envelope));
  }
}

}  // namespace throng::detail
