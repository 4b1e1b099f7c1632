#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "throng/schedulers/alarms.hpp"
#include "throng/schedulers/atlas.hpp"
#include "throng/schedulers/block.hpp"
#include "throng/schedulers/block_ids.hpp"
#include "throng/schedulers/gauges.hpp"
#include "throng/schedulers/parking/berth.hpp"
#include "throng/schedulers/parking/pager.hpp"
#include "throng/schedulers/rules.hpp"
#include "throng/schedulers/turn_report.hpp"
#include "throng/schedulers/workers.hpp"

namespace throng::detail {

class doorkeeper;

/// A block, with what scheduling it takes.
struct resident {
  block state;
  turn_report report = {};
  /// Its place on the agenda.
  tick wake = never;
  /// While it runs or is about to leave under the real clock, its mail gathers in `arrivals`.
  bool occupied = false;
  std::vector<parcel> arrivals = {};
  bool is_stirred = false;
  /// For a tile's next phase.
  std::vector<cargo> cargo_in = {};
  /// An active block's thread; under the real clock, any block's place in the queue.
  std::unique_ptr<worker> runner = {};
  /// Its actors and the places among them, as last counted.
  std::uint64_t counted = 0;
  std::uint64_t counted_places = 0;
  /// What its turns have lately taken, where there are other spaces to balance against.
  std::chrono::nanoseconds cost = {};
  berth parking = {};

  block_id id() const { return state.identity.id; }
  void vacate() {
    occupied = false;
    for (parcel& mail : arrivals) state.mail.post(std::move(mail));
    arrivals.clear();
  }
};

/// The blocks of a space, and the agenda of when each runs next. Both clocks drive it, from one
/// thread at a time.
class stage {
public:
  stage(const rules& run, workers& staff, gauges& meters);
  ~stage();

  atlas& map() { return map_; }
  block_ids& ids() { return ids_; }
  open_alarms& alarms() { return alarms_; }
  gauges& meters() { return meters_; }
  pager& parking() { return pager_; }
  /// Null unless the policy is `admit`.
  doorkeeper* door() { return door_.get(); }
  /// This space's part of the run's.
  totals& counts() { return totals_; }
  bool owns(block_id block) const { return map_.owner(block) == rules_.space; }

  // Blocks.

  /// Throws `resource_error` unless there can be that many more active actors.
  void require_active(std::uint64_t count) const;
  resident& add(block state);
  /// Notes a new block and takes a lease for it, as every space must, and adds it if it is ours.
  void found(const founding& news);
  /// Gives each actor a block of its own with its undelivered mail, but no lease as yet.
  std::vector<resident*> split_off(resident& home, std::span<const departure> leaving,
                                   tick soonest);
  void remove(resident& block);
  resident* find(block_id block);
  /// In block order, until a block is added or removed.
  std::span<resident* const> residents();
  std::span<resident* const> residents(block_range range);
  /// Brings the gauges up to date with a block's actors.
  void recount(resident& block);
  /// Parks what is over the caps.
  void settle() {
    pager_.settle([this] { return residents(); });
  }

  // The tiles that may have news, cargo or a report, so that a step need not look at the others.

  /// `recount` does so too.
  void stir(resident& tile);
  /// In block order, until another is stirred.
  std::span<resident* const> stirred(block_range range = {});
  /// Comes when all cargo and reports have been taken. Those with news stay stirred.
  void calm();

  // The agenda.

  tick next_wake() const { return agenda_.empty() ? never : agenda_.begin()->first.first; }
  /// Takes the first block off the agenda; of those due together, the lowest comes first.
  resident& take_next();
  void wake_at(resident& block, tick due);
  /// Puts a block where its work says. Here and below, undelayed mail is due at `soonest`.
  void schedule(resident& block, tick soonest) { wake_at(block, block.state.next_turn(soonest)); }

  // Reports.

  /// Takes the log, counts, alarms and verdicts out of a report. Throws the failure that it holds.
  void account(turn_report& report);
  void post(parcel mail, tick soonest);
  void post_to_all(const parcel& mail, tick soonest, bool with_migrants = true);

private:
  void print(std::string& log) const;

  const rules& rules_;
  workers& staff_;
  gauges& meters_;
  pager pager_;
  std::unique_ptr<doorkeeper> door_;
  atlas map_;
  block_ids ids_;
  std::unordered_map<block_id, resident> residents_;
  /// Empty when it is out of date.
  std::vector<resident*> in_order_;
  std::vector<resident*> stirred_;
  bool is_stirred_in_order_ = true;
  std::map<std::pair<tick, block_id>, resident*> agenda_;
  open_alarms alarms_;
  totals totals_;
  std::uint64_t active_ = 0;
};

}  // namespace throng::detail
