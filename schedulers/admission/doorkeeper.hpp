#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "throng/schedulers/admission/entry_queue.hpp"
#include "throng/schedulers/stage.hpp"

namespace throng::detail {

/// The policy `admit`: keeps a space's active actors and agents within `max_live`. Newcomers join
/// one queue. As room comes free, those at its front are *called*, which holds the room for them
/// until they can enter: an actor with the next turns, an agent at its world's next landing.
///
/// It is for the thread that drives the stage, while no block is being worked on.
class doorkeeper {
public:
  doorkeeper(const rules& run, stage& blocks);

  /// Those who have yet to enter, called or not.
  std::uint64_t waiting() const { return called_.size() + queue_->size(); }

  /// Calls those that there is room for, once all blocks have been recounted. Returns `soonest` if
  /// a step is needed to let anybody in, and otherwise `never`.
  tick review(tick soonest);
  /// What the last review came to.
  tick next_entry() const { return next_entry_; }

  // Plain actors, in doorkeeper_actors.cpp.

  /// Queues the newborns in a parcel of control mail, and has their block keep their seats.
  void screen_births(parcel& mail);
  /// Queues the actors that there is no room for, out of blocks that are new to this space.
  void screen_blocks(std::span<resident* const> blocks);
  /// Comes before the turns of a step, and posts the called to their blocks.
  void let_actors_in(tick now);

  // Agents, in doorkeeper_agents.cpp. They come and go as a tile's cargo, each led by its size.

  bool has_called_to(block_range tiles) const;
  /// Queues the agents that tiles have sent to themselves, and gives them the called in return.
  void trade_agents(block_range tiles);
  /// Queues those of the called that the tiles have sent back, as their places are full.
  void take_back_agents(block_range tiles);

  // For digests and checkpoints.

  /// In order, the parts hold all who have yet to enter, encoded.
  std::size_t part_count() const { return 1 + queue_->part_count(); }
  byte_buffer part(std::size_t nth) const;
  void forget_all();
  void restore(const entrant& last) { queue_->push(last); }
  std::uint64_t turned_back() const { return turned_back_; }
  void restore_turned_back(std::uint64_t count) { turned_back_ = count; }

private:
  /// Places do not count against the cap.
  std::uint64_t active() const { return meters_.actors.read() - meters_.places.read(); }
  /// `undecided` of the active are still to be screened.
  std::uint64_t room(std::uint64_t undecided = 0) const;
  void call(std::uint64_t undecided = 0);
  void note_peak(std::uint64_t count);
  void update_gauges();
  void hold_back_from(block& state, slot_id first);
  std::uint64_t queue_agents(block_range tiles);

  const rules& rules_;
  stage& stage_;
  gauges& meters_;
  std::unique_ptr<entry_queue> queue_;
  std::vector<entrant> called_;
  tick next_entry_ = never;

  /// What the tiles' cargo points into, during a landing.
  std::vector<byte_buffer> entering_;
  std::uint64_t entering_count_ = 0;
  /// The agents that have found their places full since anything else happened. Once that is all
  /// who wait, no further step would help them.
  std::uint64_t turned_back_ = 0;
};

}  // namespace throng::detail
