#pragma once

#include <span>
#include <vector>

#include "throng/worlds/reused.hpp"
#include "throng/worlds/tally.hpp"

namespace throng::detail {

/// The tallies of one survey, kept true while handlers change fields. A handler can change its own
/// agent and those that it has been lent; these are reviewed when it returns, and the lent ones
/// ahead of each query too.
template <class Position>
class tally_keeper {
public:
  bool is_in_use() const { return !boards_.empty(); }
  bool has_doubts() const { return !in_doubt_.empty(); }

  std::span<const tally_board<Position>> boards() { return {boards_.begin(), boards_.end()}; }

  /// Null until it is built.
  [[gnu::always_inline]] const tally_board<Position>* find(trait_reader<Position> trait) {
    if (has_doubts()) [[unlikely]] {
      review_doubts();
    }
    for (const auto& board : boards_) {
      if (board.trait() == trait) return &board;
    }
    return nullptr;
  }

  const tally_board<Position>& build(const crowd<Position>& agents, const area<Position>& bounds,
                                     trait_reader<Position> trait, inhabitant_ref asker)
    requires on_grid<Position>;
  void clear();

  void note_lent(inhabitant_ref who) {
    was_any_lent_ = true;
    if (is_in_use()) in_doubt_.push_back(who);
  }
  /// The handler of `who` has returned.
  void note_turn(inhabitant_ref who);

  // As for a survey.
  void note_added(const crowd<Position>& agents, agent_index agent);
  void note_moved(const crowd<Position>& agents, agent_index agent, const Position& to);
  void note_removed(const crowd<Position>& agents, agent_index agent);

private:
  void review(inhabitant_ref who);
  void review_doubts();
  void for_boards_of(std::uint32_t crowd, const auto& visit);

  reused<tally_board<Position>> boards_;
  std::vector<inhabitant_ref> in_doubt_;
  bool was_any_lent_ = false;
};

}  // namespace throng::detail
