#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "throng/actors/steps.hpp"
#include "throng/schedulers/pile.hpp"
#include "throng/support/function_ref.hpp"

namespace throng::detail {

/// A block's delayed mail, by the day on which it is due. Going to disk, days with little mail are
/// bound into one page, so that memory keeps no note of each. A page is added to where it lies, and
/// is sorted into days again when the first of them comes or it has grown.
class calendar {
public:
  tick first_day() const { return pages_.empty() ? never : pages_.begin()->first; }
  std::size_t loose_bytes() const { return loose_bytes_; }

  /// Sorts in mail of the class `delayed`.
  void file(const pile& dated, const stower& overflow);
  /// Adds a record that does not end with its day.
  void add(tick due, const run_header& run, const std::byte* record);

  /// Takes the mail of the days up to `now`.
  void take_due(tick now, std::vector<parcel>& taken, const stower& overflow);
  void for_each_day(function_ref<void(tick, const pile&)> visit, const stower& overflow) const;

  void stow(const stower& disk);

private:
  /// The days from its key to `last`. If that is more than one, each record ends with its day.
  struct page {
    tick last;
    pile mail{mail_class::prompt};
    /// Since its size was last looked at.
    bool has_grown = false;
  };
  using entry = std::map<tick, page>::value_type;

  static bool is_one_day(const entry& days) { return days.first == days.second.last; }
  static void add_dated(const entry& days, pile& to);
  entry& page_for(tick due);
  void unbind_if_large(tick first);

  std::map<tick, page> pages_;
  std::size_t loose_bytes_ = 0;
};

}  // namespace throng::detail
