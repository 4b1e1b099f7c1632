#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "throng/schedulers/parking/spill_file.hpp"
#include "throng/support/function_ref.hpp"

namespace throng::detail {

/// Lists of records that are written once and then read in order. What passes their common budget
/// of memory goes to disk.
class spools {
public:
  spools(std::size_t count, std::uint64_t budget, const std::string& spill_dir)
      : lists_(count), budget_(budget), disk_(spill_dir) {}

  template <class Record>
  void add(std::size_t list, const Record& record) {
    if (lists_[list].tail.size() + sizeof record > piece_bytes) start_piece(lists_[list]);
    std::byte* const room = lists_[list].tail.extend(sizeof record);
    store_bytes(room, record);
    // There may be more lists than the processor can follow.
    __builtin_prefetch(room + 128, 1);
    in_memory_ += sizeof record;
    if (in_memory_ > budget_) spill();
  }

  /// Shows a list in pieces of whole records. Threads may read or drop different lists at once.
  template <class Record>
  void read(std::size_t list, const auto& visit) const {
    read_bytes(list, [&](std::span<const std::byte> piece) {
      visit(
          std::span{reinterpret_cast<const Record*>(piece.data()), piece.size() / sizeof(Record)});
    });
  }
  std::size_t bytes_in(std::size_t list) const;
  void drop(std::size_t list) { lists_[list] = {}; }

private:
  /// A list that doubled as it grew would leave holes in the heap, a fifth of a graph's peak at
  /// some sizes.
  static constexpr std::size_t piece_bytes = std::size_t{1} << 16;

  struct pieces {
    std::vector<stowed> away = {};
    std::vector<byte_buffer> full = {};
    byte_buffer tail = {};
  };

  static void start_piece(pieces& list);
  void spill();
  void read_bytes(std::size_t list, function_ref<void(std::span<const std::byte>)> visit) const;

  std::vector<pieces> lists_;
  std::uint64_t budget_;
  std::uint64_t in_memory_ = 0;
  spill_file disk_;
};

}  // namespace throng::detail
