#pragma once

#include <memory>
#include <utility>

#include "throng/actors/address.hpp"
#include "throng/actors/message.hpp"
#include "throng/schedulers/image.hpp"
#include "throng/schedulers/open_requests.hpp"
#include "throng/schedulers/slot_table.hpp"
#include "throng/schedulers/small_set.hpp"
#include "throng/schedulers/waiting_mail.hpp"

namespace throng::detail {

/// What binds an actor to others, and has to be settled when it dies.
struct ties {
  waiting_mail waiting;
  small_set<address> watchers;
  small_set<address> watched;
  /// Deferred answers, and whether each was asked for.
  small_set<std::pair<promise, bool>> debts;
  open_requests asked;

  bool empty() const {
    return waiting.size() == 0 && watchers.empty() && watched.empty() && debts.empty() &&
           asked.empty();
  }
};

/// The ties of a block's actors, most of which have none and pay nothing.
class tie_table {
public:
  ties* find(slot_id slot) const { return by_slot_[slot].get(); }
  ties& of(slot_id slot);
  std::unique_ptr<ties> release(slot_id slot);

  void for_each(auto&& visit) const {
    by_slot_.for_each([&](slot_id slot, const auto& bound) { visit(slot, std::as_const(*bound)); });
  }
  void thin_out() { by_slot_.thin_out(); }

  void save(block_image& image) const;
  /// Returns the count of waiting messages.
  std::uint64_t load(image_reader& image);

private:
  slot_table<std::unique_ptr<ties>> by_slot_;
};

}  // namespace throng::detail
