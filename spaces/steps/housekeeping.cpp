#include "throng/spaces/steps/housekeeping.hpp"

#include <algorithm>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/spaces/parts.hpp"

namespace throng::detail {

bool housekeeping::has_chores(const resident& block) {
  const auto& state = block.state;
  return !state.is_ghost() &&
         (state.is_deserted() || state.births.lease.is_low() || !block.report.departures.empty());
}

void housekeeping::run(std::span<resident* const> due,
                       std::span<const balancer::transfer> transfers, tick soonest) {
  ours_.mutable_chores();
  for (resident* block : due) tidy(*block, soonest);
  for (const balancer::transfer& wanted : transfers) {
    if (wanted.from != spaces_.rank()) continue;
    for (resident* block : balancer::choose(stage_.residents(), wanted)) {
      move(*block, block->id(), wanted.to);
    }
  }

  std::vector<resident*> arrivals;
  const auto adopt = [&](wire::Frame& frame) {
    unpack_part(frame, stage_.map(), [&](const part_label& label, const block_image& image) {
      resident& arrival = adopt_part(stage_, label, image, soonest);
      if (label.kind == part_label::block) arrivals.push_back(&arrival);
    });
  };
  const auto markers = spaces_.gather(std::exchange(ours_, {}), adopt);
  if (doorkeeper* door = stage_.door()) {
    // Frames from several spaces come in any order.
    std::ranges::sort(arrivals, {}, &resident::id);
    door->screen_blocks(arrivals);
  }
  std::vector<const wire::Chore*> chores;
  for (const wire::Marker& marker : markers) {
    for (const wire::Chore& chore : marker.chores().chores()) chores.push_back(&chore);
  }
  std::ranges::stable_sort(chores, {}, &wire::Chore::source);
  for (const wire::Chore* chore : chores) carry_out(*chore);
}

wire::Chore& housekeeping::add_chore(wire::Chore::Kind kind, block_id source,
                                     const resident& subject) {
  wire::Chore& chore = *ours_.mutable_chores()->add_chores();
  chore.set_kind(kind);
  chore.set_source(source);
  chore.set_block(subject.id());
  chore.set_origin(subject.state.identity.origin.bits);
  return chore;
}

void housekeeping::tidy(resident& block, tick soonest) {
  const block_id id = block.id();
  const auto departures = std::exchange(block.report.departures, {});
  const bool is_migrant = block.state.identity.is_migrant();
  if (!is_migrant) {
    const auto migrants = stage_.split_off(block, departures, soonest);
    for (std::size_t index = 0; index != migrants.size(); ++index) {
      add_chore(wire::Chore::EMIGRATE, id, *migrants[index]);
      move(*migrants[index], id, departures[index].space);
    }
  }

  const id_lease lease = block.state.births.lease;
  if (block.state.is_spent()) {
    wire::Chore& chore = add_chore(wire::Chore::RETIRE, id, block);
    chore.set_lease_next(lease.next);
    chore.set_lease_end(lease.end);
    stage_.remove(block);
    return;
  }
  if (lease.is_low()) add_chore(wire::Chore::RENEW, id, block);
  if (is_migrant && !departures.empty()) move(block, id, departures.front().space);
}

void housekeeping::move(resident& block, block_id source, std::uint32_t space) {
  add_chore(wire::Chore::MOVE, source, block).set_space(space);
  const unsigned to = space % spaces_.size();
  if (to == spaces_.rank()) return;
  stage_.parking().hold(block, access::read, [&] {
    save_parts(block.state, rules_.overflow,
               [&](const part_label& label, const block_image& image) {
                 spaces_.send(to, frame_of(label, image));
                 spaces_.throttle();
               });
  });
  stage_.remove(block);
}

void housekeeping::carry_out(const wire::Chore& chore) {
  const address origin{chore.origin()};
  switch (chore.kind()) {
    case wire::Chore::EMIGRATE:
      migrants_.add(origin, chore.block());
      [[fallthrough]];
    case wire::Chore::RENEW: {
      const id_lease lease = stage_.ids().lease();
      if (resident* here = stage_.find(chore.block())) here->state.births.lease = lease;
      break;
    }
    case wire::Chore::RETIRE:
      stage_.ids().give_back({chore.lease_next(), chore.lease_end()});
      stage_.map().forget(chore.block());
      if (block_of(origin) != chore.block()) migrants_.remove(origin);
      break;
    default:
      stage_.map().place(chore.block(), chore.space());
  }
}

}  // namespace throng::detail
