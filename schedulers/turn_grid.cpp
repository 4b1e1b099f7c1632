#include <cstring>
#include <stdexcept>

#include "throng/schedulers/turn.hpp"

namespace throng::detail {

void turn::enter_tile() {
  const grid_tile& here = block_->identity.area;
  interior = here.interior();
  // A signal's error, and its line in the log, belong to the handler that sent it.
  const bool at_once = here.grid == nullptr || log_.wants(activity::send);
  signals.most_waiting = at_once ? 0 : signal_queue::capacity - 1;
  fan_.clear();
  // No multicast arises without neighbors, but a checkpoint might claim one.
  if (here.grid == nullptr || here.grid->offsets().empty()) return fan_.push_back(0);
  for (const point offset : here.grid->offsets()) {
    fan_.push_back(static_cast<seat_id>(offset.y * here.size.width + offset.x));
  }
}

const grid_tile& turn::area() const {
  if (block_->identity.area.grid == nullptr) throw std::logic_error("this actor is not on a grid");
  return block_->identity.area;
}

std::byte* turn::rim_record(std::size_t size) {
  rim_record_.clear();
  return rim_record_.extend(size);
}

// Plain mail from here on, so that no block needs to know the shape of another.
void turn::spread(seat_id from, std::uint32_t order, const state_type* type, unsigned flags,
                  mail_class kind) {
  const grid_layout& grid = *area().grid;
  const point center = position(from);
  const record_form form{type, rim_record_.size(), flags, kind};
  const auto rest = rim_record_.view().subspan(sizeof(envelope));
  for (const point offset : grid.offsets()) {
    const address neighbor = grid.address_at(center.x + offset.x, center.y + offset.y);
    if (!neighbor) continue;
    std::byte* record = mail.claim(block_of(neighbor), {seat_of(neighbor), from, order}, form);
    if (!rest.empty()) std::memcpy(record + sizeof(envelope), rest.data(), rest.size());
  }
}

void turn::post_signals(std::size_t count) {
  const tile_interior inside = interior;
  for (const auto [type, from] : std::span{signals.signals}.first(count)) {
    const std::uint32_t order = mail.next_order();
    if (inside.contains(from)) [[likely]] {
      mail.claim(block, {from | envelope::multicast, from, order}, {type, sizeof(envelope)});
    } else {
      rim_record(sizeof(envelope));
      spread(from, order, type, 0, mail_class::prompt);
    }
  }
}

point turn::position(seat_id actor) const { return area().position(actor); }

address turn::address_at(seat_id actor, point offset) const {
  const point from = position(actor);
  return area().grid->address_at(std::int64_t{from.x} + offset.x, std::int64_t{from.y} + offset.y);
}

}  // namespace throng::detail
