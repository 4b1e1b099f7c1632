#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "throng/worlds/lots.hpp"
#include "throng/worlds/outlook.hpp"
#include "throng/worlds/tile.hpp"

namespace throng::detail {

/// The first coordinate of an agent's destination while it waits for any empty place.
inline constexpr std::int32_t seeking = -1;

/// One tile while handlers run on it: what they can see, and what they change. It belongs to a
/// thread, and forgets one tile as it opens the next.
template <class Position>
class scene final : public workspace, public outlook<Position> {
public:
  static scene& open(host& runtime, tile<Position>& home);
  static scene& of(plugger& runtime) {
    return static_cast<scene&>(*static_cast<host&>(runtime).setting);
  }
  /// Starts the newborns that have landed.
  void close();

  /// By the call. In a sequential world handlers may look further.
  double declared_reach = 0;

  /// How far past the end of a shuffle there are numbers of its range to be read.
  static constexpr std::size_t lookahead = 24;
  /// The order of a crowd's turns, or of any other contest.
  std::span<const agent_index> shuffled(std::size_t count);
  /// Takes turns off the front of such an order: all, unless the tile is too large for the cache.
  /// Then it takes a few, and has the surroundings of those who come next fetched meanwhile.
  std::span<const agent_index> take_next(std::span<const agent_index>& order,
                                         const crowd<Position>& agents);

  // What a handler asks for, unless its context can do it in line.
  void move(crowd<Position>& agents, agent_index agent, passed<Position> from,
            passed<Position> way);
  void move_to_empty_place(crowd<Position>& agents, agent_index agent, std::uint64_t chance);
  /// Returns the newborn's id. Its fields must be added next.
  std::uint64_t spawn(crowd<Position>& agents, inhabitant_ref parent, const Position& at) {
    if (this->is_sequential) has_sequels = has_births_ = true;
    if (agents.births.size() == agents.births.capacity()) agents.reserve_births();
    auto& born = agents.births.emplace_back();
    born.at = at;
    born.parent = parent;
    born.id = this->home->take_id(*this->runtime);
    if (this->runtime->logs_lives) log_birth(agents);
    return born.id;
  }
  /// `killer` is the seat of the running handler.
  void kill(crowd<Position>& agents, agent_index agent, seat_id killer);

  /// Whether the last handler has left anything for `finish_handler`, and for the runtime too.
  bool has_sequels = false;
  bool needs_runtime = false;
  void finish_handler(inhabitant_ref who);
  /// Both, for a handler that the runtime did not call itself.
  void conclude(inhabitant_ref who, seat_id seat);
  void conclude(const crowd<Position>& agents, agent_index agent);
  /// From a block that catches what such a handler threw. Unless a watcher takes it, this throws.
  void fail(inhabitant_ref who, std::uint64_t id);

  /// Adds an agent but for its fields. One that is not new has come with `luggage`.
  void admit(crowd<Position>& agents, std::uint64_t id, const Position& at,
             byte_reader* luggage = nullptr);
  /// Admits those of a crowd's births that have not been refused or sent on.
  void land_births(crowd<Position>& agents);
  /// A place may have become vacant.
  void note_vacancy(const Position& at);
  void remove(crowd<Position>& agents, agent_index agent);
  void refuse(inhabitant_ref who, refusal why) { this->home->refusals.emplace_back(who, why); }

private:
  std::optional<cell_id> draw_empty_place(std::uint64_t chance);
  void log_birth(const crowd<Position>& agents);
  void start_newborns();

  /// Whether a newborn waits for the handler to return.
  bool has_births_ = false;
  std::vector<agent_index> order_;
  /// Newborns whose `initialize` is still to run.
  std::vector<inhabitant_ref> unstarted_;
  bool is_starting_ = false;
  /// Once empty places have proved rare: all of them, and some that have filled since.
  std::vector<cell_id> vacancies_;
  std::vector<bool> is_listed_;
};

}  // namespace throng::detail
