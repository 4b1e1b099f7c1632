#include "throng/schedulers/ties.hpp"

#include "throng/support/memory.hpp"

namespace throng::detail {

ties& tie_table::of(slot_id slot) {
  if (!by_slot_[slot]) {
    note_allocation(sizeof(ties));
    by_slot_.insert(slot, std::make_unique<ties>());
  }
  return *by_slot_[slot];
}

std::unique_ptr<ties> tie_table::release(slot_id slot) {
  return by_slot_[slot] ? by_slot_.take(slot) : nullptr;
}

void tie_table::save(block_image& image) const {
  for_each([&](slot_id slot, const ties& bound) {
    if (bound.empty()) return;
    image.put(true, slot);
    bound.watchers.save(image);
    bound.watched.save(image);
    bound.debts.save(image);
    bound.asked.save(image);
    bound.waiting.save(image);
  });
  image.put(false);
}

std::uint64_t tie_table::load(image_reader& image) {
  std::uint64_t waiting = 0;
  while (image.get<bool>()) {
    ties& bound = of(image.get_seat());
    bound.watchers.load(image);
    bound.watched.load(image);
    bound.debts.load(image);
    bound.asked.load(image);
    bound.waiting.load(image);
    waiting += bound.waiting.size();
  }
  return waiting;
}

}  // namespace throng::detail
