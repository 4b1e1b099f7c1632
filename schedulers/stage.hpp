#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "throng/schedulers/alarms.hpp"
#include "throng/schedulers/block.hpp"
#include "throng/schedulers/block_ids.hpp"
#include "throng/schedulers/rules.hpp"
#include "throng/schedulers/turn_report.hpp"
#include "throng/schedulers/workers.hpp"

namespace throng::detail {

/// A block, with what scheduling it takes.
struct resident {
  block state;
  turn_report report = {};
  /// Its place on the agenda.
  tick wake = never;
  /// While it runs under the real clock, its mail gathers in `arrivals`.
  bool running = false;
  std::vector<parcel> arrivals = {};
  /// An active block's thread; under the real clock, any block's place in the queue.
  std::unique_ptr<worker> runner = {};
};

/// The blocks of a space, the agenda of when each runs next, and the exchange of their reports.
/// Both clocks drive it, from one thread at a time.
class stage {
public:
  stage(const rules& run, workers& staff);

  block_ids& ids() { return ids_; }
  totals& counts() { return totals_; }

  /// Throws `resource_error` unless there can be that many more active actors.
  void require_active(std::uint64_t count) const;
  resident& add(const block_identity& identity, const nursery& births);
  /// In block order.
  std::vector<resident*> residents();

  tick next_wake() const { return agenda_.empty() ? never : agenda_.begin()->first.first; }
  /// Takes the first block off the agenda; of those due together, the lowest comes first.
  resident& take_next();
  void wake_by(resident& block, tick due);

  /// Carries out a report, with undelayed mail due at `soonest`. Throws the failure that it holds.
  void exchange(turn_report& report, tick soonest);
  /// Readies a block for its next turn or, if it is spent, removes it and returns false.
  bool tidy(resident& block);

private:
  void post(parcel mail, tick soonest);
  void print(std::string& log) const;

  const rules& rules_;
  workers& staff_;
  block_ids ids_;
  std::unordered_map<block_id, resident> residents_;
  std::map<std::pair<tick, block_id>, resident*> agenda_;
  open_alarms alarms_;
  totals totals_;
  std::uint64_t active_ = 0;
};

}  // namespace throng::detail
