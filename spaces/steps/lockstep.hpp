#pragma once

#include <optional>
#include <set>
#include <vector>

#include "throng/schedulers/step_clock.hpp"
#include "throng/spaces/cluster.hpp"
#include "throng/spaces/steps/balancer.hpp"
#include "throng/spaces/steps/housekeeping.hpp"
#include "throng/spaces/steps/shipping.hpp"

namespace throng::detail {

/// The barrier of the step clock. Each space gets the news in every report of the step and the mail
/// for its own blocks, and carries them out in block order, just as one space would. There is no
/// master: a step costs one marker from each space to each other.
class lockstep final : public barrier {
public:
  lockstep(const rules& run, stage& blocks, cluster& spaces);

  /// Takes a report of the model function, which every space has made alike. Its newborns are due
  /// at `soonest`, and its mail goes ahead of that of the next pass of turns.
  void direct(turn_report& report, tick soonest);
  /// Between runs, takes mail that every space has been given alike.
  void post_between_runs(std::vector<parcel> mail, tick soonest);
  /// The whole run's, as of the last barrier.
  totals counts() const;
  forwarding& migrants() { return housekeeping_.migrants(); }
  std::set<block_id>& service_blocks() { return service_blocks_; }

  outlook open(bool stop) override;
  void dispatch(resident& block) noexcept override;
  outlook pass(passage kind, std::span<resident* const> due, tick soonest, bool stop) override;

private:
  /// What the markers of all spaces come to.
  struct agreement {
    outlook ahead;
    bool has_chores = false;
    std::optional<std::vector<balancer::transfer>> transfers = {};
  };

  void address_mail(turn_report& report) const;
  void ship(turn_report& report);
  tick next_entry(std::span<resident* const> due, tick soonest);
  void meet(agreement& view, const totals& ours, wire::Step* (wire::Marker::*call)());
  std::chrono::nanoseconds take_busy_time();
  void receive(wire::Frame& frame);
  void hold_mail(turn_report& report);
  void carry_out_all(passage kind, std::span<resident* const> due, tick soonest);
  void carry_out(turn_report& report, tick soonest);
  void post_all(std::span<parcel> parcels, tick soonest);
  void tidy(std::span<resident* const> due, const agreement& agreed, tick soonest);

  const rules& rules_;
  stage& stage_;
  doorkeeper* door_;
  cluster& spaces_;
  shipping shipping_;
  balancer balancer_;
  housekeeping housekeeping_;
  std::set<block_id> service_blocks_;
  turn_report directed_;
  std::vector<turn_report> received_;
  totals others_;
  /// Unset outside a run.
  std::optional<wall_clock::time_point> busy_since_;
};

}  // namespace throng::detail
