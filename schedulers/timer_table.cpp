#include "throng/schedulers/timer_table.hpp"

#include <algorithm>

namespace throng::detail {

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
    if (!std::ranges::is_sorted(due)) std::ranges::sort(due);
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
    const auto slot = image.get<slot_id>();
    set(slot, image.get<tick>());
  }
}

}  // namespace throng::detail
