#include "throng/worlds/tile.hpp"

#include <algorithm>

#include "throng/actors/decode.hpp"
#include "throng/actors/encode.hpp"
#include "throng/worlds/landing.hpp"
#include "throng/worlds/scene.hpp"
#include "throng/worlds/tile_audit.hpp"
#include "throng/worlds/world.hpp"

namespace throng::detail {

template <class Position>
tile<Position>::tile(const world<Position>& of, std::uint64_t nth, void* its_places)
    : whole(of), number(nth), bounds(of.land().bounds_of(nth)), places(its_places) {
  if constexpr (on_grid<Position>) guests.first_seat = bounds.cell_count();
  add_crowds();
}

template <class Position>
bool tile<Position>::holds(const Position& at) const {
  const terrain<Position>& land = whole.land();
  return bounds.holds(at) || (land.whole().holds(at) && land.tile_at(at) == number);
}

template <class Position>
void tile<Position>::add_crowds() {
  while (crowds.size() != whole.all_species().size()) {
    const auto next = static_cast<std::uint32_t>(crowds.size());
    crowds.emplace_back(whole.all_species()[next]->make_crowd())->number = next;
  }
}

template <class Position>
unsigned tile<Position>::news() const {
  const bool has_changes = !refusals.empty() || std::ranges::any_of(crowds, [](const auto& agents) {
    return agents->has_changes();
  });
  return (has_changes ? changed : 0) | (has_seekers ? sought : 0);
}

template <class Position>
std::uint64_t tile<Position>::awaited() const {
  std::uint64_t count = 0;
  for (const auto& agents : crowds) {
    for (const auto& born : agents->births) count += born.id != 0 ? 1 : 0;
  }
  return count;
}

template <class Position>
errand tile<Position>::next_errand() const {
  return news() == changed && whole.lands_quietly() ? &landing<Position>::depart_from : nullptr;
}

template <class Position>
std::uint64_t tile<Position>::footprint() const {
  std::uint64_t bytes = guests.guests.size() * sizeof(guest_list::guest);
  for (const auto& agents : crowds) bytes += agents->footprint();
  return bytes;
}

template <class Position>
void tile<Position>::close_ranks(crowd<Position>& agents) {
  if (agents.gone.empty()) return;
  if (agents.seats.empty()) return agents.close_ranks();
  const std::vector<agent_index> gaps = agents.gone;
  agents.close_ranks();
  for (const agent_index filled : gaps) {
    if (filled < agents.size()) guests[agents.seats[filled]].who.index = filled;
  }
}

template <class Position>
std::uint64_t tile<Position>::population() const {
  std::uint64_t count = place_count();
  for (const auto& agents : crowds) count += agents->living();
  return count;
}

template <class Position>
address tile<Position>::agent_in(seat_id seat) const {
  return guests.has(seat) ? guests[seat].agent : address{};
}

template <class Position>
void tile<Position>::vacate(host& runtime, seat_id seat) {
  const inhabitant_ref who = guests[seat].who;
  scene<Position>& here = scene<Position>::of(runtime);
  here.remove(*crowds[who.kind], who.index);
  guests.release(seat);
  // A handler that has thrown has not been finished.
  if (here.has_sequels) here.finish_handler({});
}

template <class Position>
void tile<Position>::open(host& runtime) {
  scene<Position>::open(runtime, *this);
}

template <class Position>
void tile<Position>::close(host& runtime) {
  scene<Position>::of(runtime).close();
}

template <class Position>
void tile<Position>::save(byte_buffer& out) const {
  append_encoded(out, guests, refusals, has_seekers, ids_, std::uint64_t{crowds.size()});
  for (const auto& agents : crowds) agents->save(out);
}

template <class Position>
void tile<Position>::load(byte_reader& in) {
  decode_each{in}(guests, refusals, has_seekers, ids_);
  // The world may have gained species since.
  const auto saved = decoded<std::uint64_t>(in);
  if (saved > crowds.size()) throw_damaged_bytes();
  for (std::size_t nth = 0; nth != saved; ++nth) crowds[nth]->load(in);
}

template <class Position>
void tile<Position>::audit(const roster& seated) const {
  tile_audit{*this, seated}.run();
}

THRONG_FOR_ALL_POSITIONS(tile)

}  // namespace throng::detail
