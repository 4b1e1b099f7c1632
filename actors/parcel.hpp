#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/actors/bytes.hpp"
#include "throng/actors/envelope.hpp"
#include "throng/actors/steps.hpp"
#include "throng/actors/stowed.hpp"

namespace throng::detail {

enum class mail_class : std::uint8_t {
  /// For the receiver's next turn.
  prompt,
  /// Each record ends with its due tick.
  delayed,
  /// Births and watches, which the runtime takes before any mail.
  control,
  /// Many small parcels of a report that has gone to disk. None is posted or sent as such.
  bundle,
};

/// Mail lies in pieces of about this many bytes at most, however much is sent.
inline constexpr std::size_t parcel_size = std::size_t{256} << 10;
/// What one piece of work may add to the mail in memory, before a cap sends the rest to disk.
inline constexpr std::size_t flood_bytes = std::size_t{4} << 20;

inline tick due_of(const run_header& run, const std::byte* delayed_record) {
  return load_bytes<tick>(delayed_record + run.record_size - sizeof(tick));
}

struct stower;

/// A batch of mail for one block: runs of records, in the order sent.
class parcel {
public:
  parcel() = default;
  parcel(block_id to, mail_class kind, std::span<const std::byte> runs = {});

  block_id to() const { return to_; }
  mail_class kind() const { return kind_; }
  bool empty() const { return first_run_ == bytes_.size() && !is_stowed(); }
  std::span<const std::byte> runs() const { return bytes_.view().subspan(first_run_); }
  /// The bytes of its runs, stowed or not.
  std::size_t size() const { return is_stowed() ? away_->runs.size : runs().size(); }
  /// The memory that it takes, or 0 if it is stowed.
  std::size_t loose_bytes() const { return is_stowed() ? 0 : sizeof(parcel) + bytes_.capacity(); }
  /// When the first of it is due; 0 unless it is delayed.
  tick due() const { return due_; }
  /// The same, given the tick at which undelayed mail is due.
  tick due_by(tick soonest) const { return std::max(due_, soonest); }
  /// Its records, leaving out those that the runtime takes.
  std::uint64_t message_count() const;

  /// A stowed parcel keeps its label and its counts, and has no runs until it is recalled.
  bool is_stowed() const { return away_ != nullptr; }
  void stow(stowed copy);
  void recall();
  /// Stowed or not.
  std::string copy_of_runs() const;

  /// Writes them all to one place. They must be in memory, and none a bundle.
  static parcel bundle(std::span<const parcel> parcels, const stower& disk);
  std::vector<parcel> unbundle() const;

  /// The copy is in memory.
  parcel copy_for(block_id block) const;

  bool has_room_for(const run_header& run) const {
    return bytes_.size() + sizeof run + run.record_size <= bytes_.capacity();
  }
  void reserve(std::size_t bytes) { bytes_.reserve(first_run_ + bytes); }
  /// Adds all of another, which is in memory as this one is.
  void append(const parcel& later);

  /// Adds one record, to the last run if that is like `run`.
  void append(const run_header& run, const std::byte* record) {
    if (!open_.is_like(run) || open_.count == run_header::max_count) {
      open_ = run;
      open_.count = 0;
      open_at_ = bytes_.size();
      store_bytes(bytes_.extend(sizeof run), run);
    }
    store_bytes(bytes_.data() + open_at_ + offsetof(run_header, count), ++open_.count);
    bytes_.put(record, run.record_size);
    if (kind_ == mail_class::delayed) due_ = std::min(due_, due_of(run, record));
  }
  /// The same, but for another receiver.
  void append_for(seat_id receiver, const run_header& run, const std::byte* record) {
    append(run, record);
    store_bytes(bytes_.data() + bytes_.size() - run.record_size, receiver);
  }

  /// The same, but from another sender.
  void append_from(seat_id sender, const run_header& run, const std::byte* record) {
    append(run, record);
    store_bytes(bytes_.data() + bytes_.size() - run.record_size + offsetof(envelope, from), sender);
  }

  /// Takes out the mail of actors that have moved to a block of their own. `elsewhere(run, record)`
  /// gives the parcel for such an actor, or else null.
  void divert(auto&& elsewhere) {
    parcel kept{to_, kind_};
    for_each_record([&](const run_header& run, const std::byte* record) {
      if (parcel* other = elsewhere(run, record)) {
        other->append_for(0, run, record);
      } else {
        kept.append(run, record);
      }
    });
    *this = std::move(kept);
  }

  /// Moves up to `budget` records from the front into a new parcel, and takes them off the budget.
  parcel split_front(std::size_t& budget);

  /// Calls `visit(runs)`. Stowed runs are in memory for the length of the call.
  void with_runs(auto&& visit) const {
    std::optional<byte_buffer> fetched;
    if (is_stowed()) away_->runs.append_to(fetched.emplace());
    visit(fetched ? fetched->view() : runs());
  }

  /// Calls `visit(header, first_record)`.
  void for_each_run(auto&& visit) const {
    with_runs([&](std::span<const std::byte> all) {
      for (std::size_t at = 0; at != all.size();) {
        const auto run = load_bytes<run_header>(all.data() + at);
        at += sizeof run;
        visit(run, all.data() + at);
        at += std::size_t{run.count} * run.record_size;
      }
    });
  }

  /// Calls `visit(header, record)`.
  void for_each_record(auto&& visit) const {
    for_each_run([&](const run_header& run, const std::byte* record) {
      for (unsigned left = run.count; left != 0; --left, record += run.record_size) {
        visit(run, record);
      }
    });
  }

private:
  struct absence {
    stowed runs;
    std::uint64_t message_count;
  };

  std::unique_ptr<absence> away_;
  byte_buffer bytes_;
  std::size_t first_run_ = 0;
  /// A copy of the header that `append` is filling, which may long have left the cache.
  run_header open_;
  std::size_t open_at_ = 0;
  block_id to_ = 0;
  tick due_ = 0;
  mail_class kind_ = mail_class::prompt;
};

/// Takes mail out of memory, from any thread.
struct stower {
  /// Whether there is a cap on memory.
  std::function<bool()> is_needed = [] { return false; };
  std::function<stowed(std::span<const std::byte>)> write = {};

  /// Stows a parcel, if that is needed and worth a write.
  void operator()(parcel& mail) const;
};

}  // namespace throng::detail
