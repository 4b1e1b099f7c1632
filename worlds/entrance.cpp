#include "throng/worlds/entrance.hpp"

#include "throng/actors/damage.hpp"
#include "throng/worlds/scene.hpp"
#include "throng/worlds/screening.hpp"
#include "throng/worlds/traveller.hpp"

namespace throng::detail {
namespace {

/// Lands the travellers for whom `may_land(scene, sender, ticket)`, and sends the rest to the door.
template <class Position>
void land_some(ground& home, host& runtime, std::span<const cargo> received, const auto& may_land) {
  if (received.empty()) return;
  scene<Position>& here = scene<Position>::open(runtime, static_cast<tile<Position>&>(home));
  screen_travellers(runtime, received, [&](block_id sender, byte_reader one) {
    const auto who = ticket<Position>::read(one);
    if (!may_land(here, sender, who)) return false;
    who.land(here, one);
    return true;
  });
  here.close();
}

}  // namespace

template <class Position>
void entrance<Position>::sort_at(ground& home, host& runtime, std::span<const cargo> travellers) {
  const auto passes = [&](scene<Position>& here, block_id from, const ticket<Position>& who) {
    if (!who.is_newborn && here.home->whole.is_in_this_space(from)) return true;
    // This tile will also announce its seat, so its home hears the two in order.
    if (here.home->crowds[who.crowd]->kind->stand_in != nullptr) runtime.announce_wait({who.id});
    return false;
  };
  land_some<Position>(home, runtime, travellers, passes);
}

template <class Position>
void entrance<Position>::enter_at(ground& home, host& runtime, std::span<const cargo> called) {
  const auto has_room = [](scene<Position>& here, block_id /*from*/, const ticket<Position>& who) {
    // Those who have waited may come from a checkpoint.
    const tile<Position>& own = *here.home;
    require_intact(own.crowds.size() > who.crowd && who.id != 0 && own.holds(who.at));
    return here.admits(who.at);
  };
  land_some<Position>(home, runtime, called, has_room);
}

THRONG_FOR_ALL_POSITIONS(entrance)

}  // namespace throng::detail
