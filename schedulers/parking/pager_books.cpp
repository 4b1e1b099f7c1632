#include <algorithm>

#include "throng/schedulers/parking/bundles.hpp"
#include "throng/schedulers/parking/pager.hpp"
#include "throng/schedulers/parking/porter.hpp"

// What the pager knows of its caps, and of the actors and bytes that count against them.
namespace throng::detail {

void pager::settle(function_ref<std::span<resident* const>()> all_blocks) {
  unposted_bytes_ = 0;
  max_live_ = rules_.admits() ? 0 : meters_.max_live.read();
  const bool had_memory_cap = std::exchange(max_memory_, meters_.max_memory.read()) != 0;
  if (!is_on()) {
    if (max_live_ == 0 && max_memory_ == 0) return;
    porter_ = std::make_unique<porter>(rules_);
    for (resident* block : all_blocks()) {
      measure(*block);
      enqueue(*block);
    }
  }
  if (max_memory_ != 0 && !had_memory_cap) heap_.start(bytes_ + porter_->store().memory());
  lock books{mutex_};
  make_room(books, 0, 0, false);
  note_peak();
  meters_.bytes_spilled.set(porter_->store().disk().bytes_written());
}

bool pager::lacks_memory(std::uint64_t bytes) {
  if (max_memory_ == 0) return false;
  const std::uint64_t booked = bytes_ + porter_->store().memory();
  return booked + heap_.unbooked(booked, max_memory_) + bytes > max_memory_;
}

void pager::book(resident& block, std::uint64_t live, std::uint64_t parked, std::uint64_t bytes) {
  berth& kept = block.parking;
  live_ += live - std::exchange(kept.live, live);
  meters_.parked.add(parked - std::exchange(kept.parked, parked));
  bytes_ += bytes - std::exchange(kept.bytes, bytes);
}

void pager::note_peak() {
  if (!rules_.admits()) meters_.most_actors.set(std::max(meters_.most_actors.read(), live_));
}

void pager::measure(resident& block) {
  berth& kept = block.parking;
  const std::uint64_t actors = is_service_block(block.id()) ? 0 : block.state.population();
  kept.outgoing_bytes = loose_bytes_of(block.report.parcels);
  const std::uint64_t loose = porter::loose_bytes(block);
  if (block.state.away) {
    kept.bytes_saved = kept.image.size;
    kept.bytes_awake = std::max(kept.bytes_awake, kept.bytes_saved);
    book(block, 0, actors, loose);
  } else {
    kept.bytes_awake = std::max<std::uint64_t>(block.state.footprint(), kept.bytes_saved) + loose;
    book(block, actors, 0, kept.bytes_awake);
  }
  note_size(block);
}

void pager::enqueue(resident& block) {
  berth& kept = block.parking;
  const bool is_worth_it = block.state.away ? kept.bytes != 0 : !block.state.identity.active;
  if (kept.queue != nullptr || !is_worth_it) return;
  kept.queue = block.state.away ? &cluttered_ : &awake_;
  kept.place = kept.queue->insert(kept.queue->end(), &block);
}

void pager::note_mail(resident& receiver, std::size_t bytes) {
  if (!is_on()) return;
  berth& kept = receiver.parking;
  book(receiver, kept.live, kept.parked, kept.bytes + bytes);
  if (receiver.state.away) enqueue(receiver);
  // Not at once, so that there is enough for each receiver to be worth a write.
  posted_since_room_ += bytes;
  if (posted_since_room_ < flood_bytes) return;
  posted_since_room_ = 0;
  lock books{mutex_};
  make_room(books, 0, 0, false);
}

void pager::note_posted(resident& sender) {
  berth& kept = sender.parking;
  const std::uint64_t gone = std::min(kept.bytes, std::exchange(kept.outgoing_bytes, 0));
  if (gone != 0) book(sender, kept.live, kept.parked, kept.bytes - gone);
}

stower pager::overflow() {
  return {
      [this] { return max_memory_ != 0; },
      [this](std::span<const std::byte> bytes) { return porter_->store().disk().write(bytes); }};
}

stowed pager::relieve(std::span<const std::byte> bytes) {
  return should_spill_received(bytes.size()) ? rules_.overflow.write(bytes) : stowed{};
}

void pager::relieve(std::vector<parcel>& mail) {
  if (should_spill_received(loose_bytes_of(mail))) stow_in_bundles(mail, rules_.overflow);
}

bool pager::should_spill_received(std::size_t bytes) {
  constexpr std::size_t worth_a_write = 1024;
  unposted_bytes_ += bytes;
  return max_memory_ != 0 && bytes >= worth_a_write &&
         (meters_.parked.read() != 0 || unposted_bytes_ > max_memory_ / 8);
}

}  // namespace throng::detail
