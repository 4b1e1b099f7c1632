#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "throng/actors/steps.hpp"
#include "throng/schedulers/calendar.hpp"
#include "throng/schedulers/image.hpp"
#include "throng/schedulers/pile.hpp"
#include "throng/support/function_ref.hpp"

namespace throng::detail {

/// The undelivered mail of a block. Parcels are posted in order of step sent, then sending block,
/// and keeping that order is all that `fifo` takes. Any of it may be stowed, and what is given an
/// `overflow` has only a few megabytes of that in memory at a time.
class mailbox {
public:
  void post(parcel mail);

  bool has_undelayed() const { return !prompt_.empty() || !control_.empty(); }
  tick next_delayed() const { return std::min(first_unfiled_, calendar_.first_day()); }
  bool empty() const { return !has_undelayed() && next_delayed() == never; }

  std::vector<parcel> take_control();
  /// Takes a step's mail: what was delayed until `now` comes first, as it was sent earlier.
  void take_step(tick now, std::vector<parcel>& taken, const stower& overflow);
  /// Takes `budget` messages at most, in the order in which they fell due. None may be stowed.
  void take_some(tick now, std::size_t budget, std::vector<parcel>& taken, const stower& overflow);

  /// Hands over the mail of actors that have left, by their seats, with a copy of each broadcast.
  void divert(const std::map<seat_id, mailbox*>& leavers, const stower& overflow);

  /// The memory that stowing would free.
  std::size_t loose_bytes() const;
  void stow(const stower& disk);

  /// Adds it to an image. Given `hand_over`, that is called whenever the image has its share of
  /// the mail, and the rest goes into a fresh one. Where the cuts fall is as canonical as the
  /// bytes.
  void save(block_image& image, const stower& overflow = {},
            std::optional<function_ref<void()>> hand_over = {});
  /// Adds the mail of one image.
  void load(image_reader& image);

private:
  /// Where a record lies: in the calendar, on its day, if the class is `delayed`.
  struct shelf {
    mail_class kind = mail_class::prompt;
    tick due = 0;

    bool operator==(const shelf&) const = default;
  };

  /// Sorts delayed parcels into the calendar. It waits for the block's turn, to run in parallel.
  void file(const stower& overflow);
  void add(shelf place, const run_header& run, const std::byte* record);
  void for_each_record(const stower& overflow, const auto& visit);

  pile control_{mail_class::control};
  pile prompt_{mail_class::prompt};
  pile unfiled_{mail_class::delayed};
  tick first_unfiled_ = never;
  calendar calendar_;
};

}  // namespace throng::detail
