#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <utility>
#include <vector>

#include "throng/actors/envelope.hpp"
#include "throng/actors/parcel.hpp"
#include "throng/actors/random.hpp"

namespace throng::detail {

/// What decides the run that a record joins.
struct record_form {
  const state_type* type;
  std::size_t size;
  unsigned flags = 0;
  mail_class kind = mail_class::prompt;
};

/// Gathers what one block sends in one turn, in a lane per receiving block. The lanes belong to the
/// thread and stay in its cache; what leaves is a tight parcel for each block that was mailed.
class outbox {
public:
  class observer {
  public:
    virtual void sent(seat_id from, block_id to_block, seat_id to, const record_form& form) = 0;

  protected:
    ~observer() = default;
  };

  outbox();
  outbox(const outbox&) = delete;
  outbox& operator=(const outbox&) = delete;
  ~outbox();

  /// Is shown each parcel once a turn has sent megabytes.
  const stower* overflow = nullptr;

  /// Starts a turn. An observer costs nothing when absent: it works by keeping every lane full.
  void open(block_id source, address origin, std::uint64_t serial, std::vector<parcel>& parcels,
            observer* watcher);
  /// Ends the turn, and returns the source's new count of messages. Throws what `overflow` has
  /// thrown.
  std::uint64_t close();

  std::uint32_t next_order() {
    if (++order_ == 0) [[unlikely]]
      throw_too_many();
    return order_;
  }
  std::uint32_t last_order() const { return order_; }
  message_id id_of(std::uint32_t order) const { return {source_, first_serial_ + order}; }

  /// Adds a record that starts with `cover`, for the caller to fill.
  [[gnu::always_inline]] std::byte* claim(block_id to, envelope cover, record_form form) {
    const std::uint64_t key = key_of(to, form.kind);
    lane& likely = lanes_[key * golden_ratio >> shift_];
    std::byte* record = likely.next;
    if (likely.key == key && likely.type == form.type && likely.shape == shape_of(form) &&
        record < likely.limit) [[likely]] {
      likely.next = record + form.size;
    } else {
      record = claim_slowly(key, form.type, shape_of(form), cover.to, cover.from);
    }
    cover.store(record);
    return record;
  }

  /// Adds mail that was written elsewhere, behind what its block has been sent so far.
  void add(const parcel& mail);

private:
  static constexpr std::uint64_t no_key = ~std::uint64_t{0};

  struct alignas(64) lane {
    std::uint64_t key = no_key;
    const state_type* type = nullptr;
    std::uint64_t shape = 0;
    std::byte* next = nullptr;
    /// A record of this shape that starts before here fits.
    std::byte* limit = nullptr;
    /// The header of the run being written, whose count is filled in at its end.
    std::byte* run = nullptr;
    /// Where the room for further runs ends.
    std::byte* end = nullptr;
    std::size_t buffer = 0;
  };

  static constexpr std::uint64_t key_of(block_id to, mail_class kind) {
    return to + block_id_limit * static_cast<unsigned>(kind);
  }
  static constexpr mail_class class_of(std::uint64_t key) {
    return static_cast<mail_class>(key / block_id_limit);
  }
  static constexpr std::uint64_t shape_of(const record_form& form) {
    return form.size << 16 | form.flags;
  }

  // It takes no struct, so that the fast path never has to build one.
  std::byte* claim_slowly(std::uint64_t key, const state_type* type, std::uint64_t shape,
                          seat_id to, seat_id from);
  std::byte* claim_anywhere(std::uint64_t key, const state_type* type, std::uint64_t shape,
                            seat_id to, seat_id from);
  /// The lane must have room for the record, and for a header.
  std::byte* claim_in(lane& into, const state_type* type, std::uint64_t shape);
  void reserve(lane& in, std::size_t bytes);
  lane& find(std::uint64_t key);
  lane& find_or_open(std::uint64_t key);
  static void end_run(lane& in);
  void ship(lane& from);
  void stow_last();
  [[noreturn]] static void throw_too_many();

  std::vector<lane> lanes_;
  unsigned shift_;
  std::uint32_t order_ = 0;
  block_id source_ = 0;
  address origin_;
  std::uint64_t first_serial_ = 0;
  /// The lanes in use, in the order opened; the nth writes into the nth buffer.
  std::vector<std::size_t> open_lanes_;
  std::vector<byte_buffer> buffers_;
  std::size_t buffer_bytes_ = 0;
  std::size_t shipped_bytes_ = 0;
  std::vector<parcel>* parcels_ = nullptr;
  observer* observer_ = nullptr;
  std::exception_ptr overflow_failure_;
};

}  // namespace throng::detail
