#include "throng/schedulers/roster.hpp"

#include <algorithm>
#include <utility>

#include "throng/actors/damage.hpp"

namespace throng::detail {
namespace {

bool has_no_fields(const behavior_type& type) {
  pool one{type};
  byte_buffer fields;
  type.save(one.grow(1), 1, fields);
  return fields.size() == 0;
}

}  // namespace

std::uint64_t roster::footprint() const {
  std::uint64_t bytes = is_plain_ ? 0 : size_ * (sizeof(directory_entry) + sizeof(slot_id));
  for (const seated_pool& each : pools_) bytes += each.actors.size() * each.actors.type().size;
  return bytes;
}

slot_id roster::run_length(const occupant& first, slot_id most) const {
  const slot_id slot = slot_of(first.seat);
  if (is_plain_) return std::min(most, slot_count() - slot);
  const auto [start, stretch] = directory_.stretch_with(slot);
  most = std::min(most, start + static_cast<slot_id>(stretch.size()) - slot);
  const directory_entry* entries = &stretch[slot - start];
  slot_id length = 1;
  while (length < most && entries[length].pool == entries->pool &&
         entries[length].index == entries->index + length &&
         entries[length].generation == entries->generation) {
    ++length;
  }
  return length;
}

bool roster::starts_with(slot_id count, const behavior_type* type) const {
  for (seat_id seat = 0; seat < count;) {
    const occupant first = find(seat);
    if (!first || first.type != type) return false;
    seat += run_length(first, count);
  }
  return true;
}

void* roster::add(const behavior_type& type, seat_id first, slot_id count) {
  const std::uint16_t index = pool_for(type);
  void* added = pools_[index].actors.grow(count);
  if (!is_plain_ || index != 0 || first != size_) {
    open_directory();
    enter(index, first, count);
  }
  size_ += count;
  return added;
}

void roster::remove(slot_id slot) {
  open_directory();
  const directory_entry entry = directory_[slot];
  auto& [actors, slots] = pools_[entry.pool];
  actors.remove(entry.index);
  slots[entry.index] = slots.back();
  directory_.at(slots.back()).index = entry.index;
  slots.pop_back();
  if (slots.capacity() > 1024 && 4 * slots.size() < slots.capacity()) slots.shrink_to_fit();
  directory_.take(slot);
  --size_;
}

std::uint16_t roster::pool_for(const behavior_type& type) {
  std::uint16_t index = 0;
  while (index < pools_.size() && &pools_[index].actors.type() != &type) ++index;
  if (index == pools_.size()) pools_.push_back({pool{type}});
  return index;
}

void roster::open_directory() {
  if (std::exchange(is_plain_, false)) enter(0, 0, static_cast<slot_id>(size_));
}

void roster::enter(std::uint16_t pool, seat_id first, slot_id count) {
  auto& slots = pools_[pool].slots;
  const slot_id end = slot_of(first) + count;
  for (slot_id slot = slot_of(first); slot != end; ++slot) {
    require_intact(directory_[slot].pool == directory_entry::no_pool);
    directory_.insert(slot,
                      {pool, static_cast<std::uint16_t>(generation_of(first - slot_of(first))),
                       static_cast<std::uint32_t>(slots.size())});
    slots.push_back(slot);
  }
}

// Stretches of consecutive seats with one behavior, each as: count, first seat, type, fields.
void roster::save(block_image& image) const {
  const behavior_type* type = nullptr;
  seat_id next_seat = 0;
  std::size_t count_at = 0;
  for_each_run([&](const occupant& first, slot_id count) {
    if (first.type != type || first.seat != next_seat || slot_of(next_seat) == 0) {
      type = first.type;
      count_at = image.bytes.size();
      image.put(slot_id{0}, first.seat);
      image.put_type(type);
    }
    std::byte* stretch = image.bytes.data() + count_at;
    store_bytes(stretch, load_bytes<slot_id>(stretch) + count);
    next_seat = first.seat + count;
    type->save(first.actor, count, image.bytes);
  });
  image.put(slot_id{0});
}

void roster::load(image_reader& image) {
  while (const auto count = image.get<slot_id>()) {
    const seat_id first = image.get_seat();
    const behavior_type& type = as_behavior(*image.get_type());
    require_intact(slot_of(first) >= slot_count() && count <= slot_mask_ + 1 - slot_of(first));
    // Only a tile's places can be so many and take no bytes.
    require_intact(count <= std::max<std::size_t>(slot_limit, image.bytes.left) ||
                   (first == 0 && has_no_fields(type)));
    type.load(add(type, first, count), count, image.bytes);
  }
}

}  // namespace throng::detail
