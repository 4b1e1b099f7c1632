#include "throng/actors/outbox.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace throng::detail {
namespace {

constexpr unsigned first_table_bits = 6;
constexpr std::size_t first_buffer_size = 256;
constexpr std::size_t most_bytes_kept = std::size_t{16} << 20;
/// Lanes stop growing here once they add up to a flood, as there may be one for every block.
constexpr std::size_t flood_parcel_size = std::size_t{32} << 10;

static_assert(parcel_size / sizeof(envelope) <= run_header::max_count,
              "a run's count must not overflow");

}  // namespace

outbox::outbox() : lanes_(std::size_t{1} << first_table_bits), shift_(64 - first_table_bits) {}

outbox::~outbox() = default;

void outbox::open(block_id source, address origin, std::uint64_t serial,
                  std::vector<parcel>& parcels, observer* watcher) {
  source_ = source;
  origin_ = origin;
  first_serial_ = serial;
  order_ = 0;
  shipped_bytes_ = 0;
  overflow_failure_ = nullptr;
  parcels_ = &parcels;
  observer_ = watcher;
  for (const std::size_t index : open_lanes_) lanes_[index] = {};
  open_lanes_.clear();
}

std::uint64_t outbox::close() {
  for (const std::size_t index : open_lanes_) ship(lanes_[index]);
  if (overflow_failure_) std::rethrow_exception(overflow_failure_);
  if (buffer_bytes_ > most_bytes_kept) {
    buffers_.clear();
    buffer_bytes_ = 0;
  }
  return first_serial_ + order_;
}

std::byte* outbox::claim_slowly(std::uint64_t key, const state_type* type, std::uint64_t shape,
                                seat_id to, seat_id from) {
  lane& likely = lanes_[key * golden_ratio >> shift_];
  const bool has_room =
      std::cmp_greater_equal(likely.end - likely.next, sizeof(run_header) + (shape >> 16));
  if (likely.key == key && has_room && observer_ == nullptr) return claim_in(likely, type, shape);
  return claim_anywhere(key, type, shape, to, from);
}

[[gnu::noinline]] std::byte* outbox::claim_anywhere(std::uint64_t key, const state_type* type,
                                                    std::uint64_t shape, seat_id to, seat_id from) {
  const std::size_t size = shape >> 16;
  if (size > max_record_size) {
    throw std::length_error(fmt::format("a {} of {} bytes is over the limit of 1 GiB for a message",
                                        type->name(), size));
  }
  if (observer_ != nullptr) {
    observer_->sent(from, key % block_id_limit, to,
                    {type, size, static_cast<std::uint16_t>(shape), class_of(key)});
  }

  lane& into = find_or_open(key);
  if (std::cmp_less(into.end - into.next, sizeof(run_header) + size)) {
    reserve(into, sizeof(run_header) + size);
  }
  std::byte* record = claim_in(into, type, shape);
  if (observer_ != nullptr) into.limit = record;
  return record;
}

inline std::byte* outbox::claim_in(lane& into, const state_type* type, std::uint64_t shape) {
  const std::size_t size = shape >> 16;
  if (into.type != type || into.shape != shape) {
    end_run(into);
    into.type = type;
    into.shape = shape;
    into.run = std::exchange(into.next, into.next + sizeof(run_header));
    run_header{type,
               source_,
               first_serial_,
               origin_,
               static_cast<std::uint32_t>(size),
               static_cast<std::uint16_t>(shape)}
        .store(into.run);
  }
  into.limit = into.end - size + 1;
  return std::exchange(into.next, into.next + size);
}

void outbox::add(const parcel& mail) {
  lane& into = find_or_open(key_of(mail.to(), mail.kind()));
  end_run(into);
  reserve(into, mail.runs().size());
  into.next = std::ranges::copy(mail.runs(), into.next).out;
}

void outbox::reserve(lane& in, std::size_t bytes) {
  byte_buffer& buffer = buffers_[in.buffer];
  const auto used = [&] { return static_cast<std::size_t>(in.next - buffer.data()); };
  const std::size_t most = buffer_bytes_ < flood_bytes
                               ? parcel_size
                               : std::clamp(buffer.capacity(), flood_parcel_size, parcel_size);
  if (used() + bytes > most) ship(in);
  const std::size_t start = used();
  if (const std::size_t before = buffer.capacity(); start + bytes > before) {
    const std::ptrdiff_t run_length = in.type != nullptr ? in.next - in.run : 0;
    buffer.reserve(std::max(start + bytes, std::clamp(2 * before, first_buffer_size, parcel_size)));
    buffer_bytes_ += buffer.capacity() - before;
    in.next = buffer.data() + start;
    in.run = in.next - run_length;
  }
  in.end = buffer.data() + std::max(start + bytes, std::min(buffer.capacity(), parcel_size));
}

outbox::lane& outbox::find(std::uint64_t key) {
  std::size_t index = key * golden_ratio >> shift_;
  while (lanes_[index].key != key && lanes_[index].key != no_key) {
    index = (index + 1) & (lanes_.size() - 1);
  }
  return lanes_[index];
}

outbox::lane& outbox::find_or_open(std::uint64_t key) {
  if (lane& known = find(key); known.key == key) return known;
  // A sparse table keeps nearly every lane where the fast path looks.
  if (4 * open_lanes_.size() >= lanes_.size()) {
    const auto crowded = std::exchange(lanes_, std::vector<lane>(2 * lanes_.size()));
    --shift_;
    for (std::size_t& index : open_lanes_) {
      lane& moved = find(crowded[index].key) = crowded[index];
      index = static_cast<std::size_t>(&moved - lanes_.data());
    }
  }
  const std::size_t buffer = open_lanes_.size();
  if (buffer == buffers_.size()) buffers_.emplace_back();
  lane& opened = find(key);
  open_lanes_.push_back(static_cast<std::size_t>(&opened - lanes_.data()));
  std::byte* start = buffers_[buffer].data();
  return opened = {.key = key, .next = start, .end = start, .buffer = buffer};
}

inline void outbox::end_run(lane& in) {
  if (in.type == nullptr) return;
  const auto bytes = static_cast<std::uint32_t>(in.next - (in.run + sizeof(run_header)));
  const std::uint32_t count = bytes / static_cast<std::uint32_t>(in.shape >> 16);
  store_bytes(in.run + offsetof(run_header, count), static_cast<std::uint16_t>(count));
  in.type = nullptr;
}

void outbox::ship(lane& from) {
  end_run(from);
  std::byte* start = buffers_[from.buffer].data();
  if (from.next == start) return;
  parcels_->emplace_back(from.key % block_id_limit, class_of(from.key),
                         std::span{start, from.next});
  from.next = from.end = start;
  shipped_bytes_ += parcels_->back().runs().size();
  if (shipped_bytes_ > flood_bytes && overflow != nullptr) stow_last();
}

// This runs within a handler's `send`, where the handler or a watcher could take a full disk for
// the actor's own failure, and the run would go on.
void outbox::stow_last() try { (*overflow)(parcels_->back()); } catch (...) {
  overflow_failure_ = std::current_exception();
  parcels_->pop_back();
}

void outbox::throw_too_many() {
  throw std::length_error("one block sent over 4 billion messages in one step");
}

}  // namespace throng::detail
