#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "throng/schedulers/ground.hpp"
#include "throng/worlds/area.hpp"
#include "throng/worlds/crowd.hpp"
#include "throng/worlds/guest_list.hpp"

namespace throng::detail {

template <class Position>
class world;

/// The agents on one block of a world.
template <class Position>
class tile final : public ground {
public:
  // Its news.
  static constexpr unsigned changed = 1;
  static constexpr unsigned sought = 2;

  tile(const world<Position>& of, std::uint64_t nth, void* its_places);

  const world<Position>& whole;
  const std::uint64_t number;
  const area<Position> bounds;
  /// Row by row. They are the block's.
  void* const places;

  /// One for each of the world's species.
  std::vector<std::unique_ptr<crowd<Position>>> crowds;
  guest_list guests;
  /// To be told at `manage_all`.
  std::vector<std::pair<inhabitant_ref, refusal>> refusals;
  /// Whether any agent has asked for an empty place since then.
  bool has_seekers = false;

  /// Whether an agent at that position is this tile's.
  bool holds(const Position& at) const;
  /// Mail may name any seat, as an address is only a number.
  bool has_agent_in(seat_id seat) const {
    if (!guests.has(seat)) return false;
    const auto [kind, index] = guests[seat].who;
    return kind < crowds.size() && index < crowds[kind]->seats.size() &&
           crowds[kind]->seats[index] == seat;
  }
  /// Catches up with the world's species.
  void add_crowds();
  /// Lets those who are gone go, which changes the index of others.
  void close_ranks(crowd<Position>& agents);

  std::uint64_t take_id(host& runtime) { return ids_.take(runtime); }

  std::uint64_t population() const override;
  seat_id place_count() const override { return guests.first_seat; }
  address agent_in(seat_id seat) const override;
  void vacate(host& runtime, seat_id seat) override;
  std::uint64_t footprint() const override;
  unsigned news() const override;
  std::uint64_t awaited() const override;
  errand next_errand() const override;
  void open(host& runtime) override;
  void close(host& runtime) override;
  void save(byte_buffer& out) const override;
  void load(byte_reader& in) override;
  void audit(const roster& seated) const override;

private:
  id_source ids_;
};

}  // namespace throng::detail
