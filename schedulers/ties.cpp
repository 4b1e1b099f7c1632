#include "throng/schedulers/ties.hpp"

#include "throng/actors/memory.hpp"

namespace throng::detail {

ties& tie_table::of(slot_id slot) {
  if (slot >= by_slot_.size()) by_slot_.resize(slot + 1);
  if (!by_slot_[slot]) {
    note_allocation(sizeof(ties));
    by_slot_[slot] = std::make_unique<ties>();
  }
  return *by_slot_[slot];
}

std::unique_ptr<ties> tie_table::release(slot_id slot) {
  return slot < by_slot_.size() ? std::move(by_slot_[slot]) : nullptr;
}

void tie_table::save(block_image& image) const {
  for (slot_id slot = 0; slot < by_slot_.size(); ++slot) {
    const ties* bound = find(slot);
    if (bound == nullptr || bound->empty()) continue;
    image.put(true, slot, bound->watchers, bound->watched, bound->debts);
    bound->waiting.save(image);
  }
  image.put(false);
}

std::uint64_t tie_table::load(image_reader& image) {
  std::uint64_t waiting = 0;
  while (image.get<bool>()) {
    ties& bound = of(image.get<slot_id>());
    image.get(bound.watchers, bound.watched, bound.debts);
    bound.waiting.load(image);
    waiting += bound.waiting.size();
  }
  return waiting;
}

}  // namespace throng::detail
