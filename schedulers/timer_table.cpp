#include "throng/schedulers/timer_table.hpp"

#include <algorithm>

#include "throng/schedulers/slot_set.hpp"

namespace throng::detail {
namespace {

/// All are below `end`. Unless they are very few, going through a bit for each is faster.
void sort_slots(std::vector<slot_id>& slots, slot_id end) {
  if (slots.size() < end / 256) {
    std::ranges::sort(slots);
    return;
  }
  slot_set members;
  for (const slot_id slot : slots) members.insert(slot, 1);
  slot_id next = 0;
  for (slot_id& slot : slots) next = (slot = members.next(next)) + 1;
}

}  // namespace

void timer_table::set(slot_id slot, tick due) {
  if (this->due(slot) == due) return;
  cancel(slot);
  auto& slots = by_tick_[due];
  by_slot_.insert(slot, {due, slots.size()});
  slots.push_back(slot);
}

void timer_table::cancel(slot_id slot) {
  if (due(slot) == never) return;
  const auto [when, position] = by_slot_[slot];
  const auto list = by_tick_.find(when);
  auto& slots = list->second;
  slots[position] = slots.back();
  by_slot_.at(slots.back()).position = position;
  slots.pop_back();
  if (slots.empty()) by_tick_.erase(list);
  by_slot_.take(slot);
}

void timer_table::take_due(tick now, std::vector<slot_id>& slots) {
  slots.clear();
  for (; next_due() <= now; by_tick_.erase(by_tick_.begin())) {
    auto& due = by_tick_.begin()->second;
    if (!std::ranges::is_sorted(due)) sort_slots(due, by_slot_.end());
    for (const slot_id slot : due) by_slot_.take(slot);
    slots.insert(slots.end(), due.begin(), due.end());
  }
}

void timer_table::save(block_image& image) const {
  by_slot_.for_each([&](slot_id slot, const timer& set) { image.put(true, slot, set.due); });
  image.put(false);
}

void timer_table::load(image_reader& image) {
  while (image.get<bool>()) {
    const auto slot = image.get_seat();
    require_intact(due(slot) == never);
    set(slot, image.get<tick>());
  }
}

}  // namespace throng::detail
