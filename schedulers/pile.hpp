#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "throng/actors/parcel.hpp"

namespace throng::detail {

/// Mail of one class for one block, in order. Any of its parcels may be stowed.
class pile {
public:
  explicit pile(mail_class kind) : kind_(kind) {}

  bool empty() const { return parcels_.empty(); }
  std::span<const parcel> parcels() const { return parcels_; }
  /// In bytes, stowed or not.
  std::size_t size() const;
  std::size_t loose_bytes() const { return loose_bytes_; }

  void push(parcel mail) {
    loose_bytes_ += mail.loose_bytes();
    parcels_.push_back(std::move(mail));
  }
  /// Adds any memory that this takes to `account`. Returns the last parcel, which can be
  /// appended to directly while it has room.
  parcel& append(const run_header& run, const std::byte* record, std::size_t& account) {
    if (empty() || !parcels_.back().has_room_for(run)) account += make_room_for(run);
    parcels_.back().append(run, record);
    return parcels_.back();
  }

  void take_all(std::vector<parcel>& taken);
  /// Takes `budget` records at most. None may be stowed.
  void take_some(std::size_t budget, std::vector<parcel>& taken);
  void clear();

  void for_each_record(const auto& visit) const {
    for (const parcel& mail : parcels_) mail.for_each_record(visit);
  }

  /// Leaves nothing loose. Small parcels are joined, so few remain however many were posted.
  void stow(const stower& disk);

private:
  std::size_t make_room_for(const run_header& run);

  std::vector<parcel> parcels_;
  std::size_t loose_bytes_ = 0;
  /// So many at the front have been emptied by `take_some`.
  std::uint32_t spent_ = 0;
  mail_class kind_;
};

}  // namespace throng::detail
