#pragma once

#include <functional>
#include <list>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "throng/cli/sweep/brief.hpp"
#include "throng/cli/sweep/errands.hpp"
#include "throng/cli/sweep/forecast.hpp"
#include "throng/cli/sweep/machine.hpp"
#include "throng/cli/sweep/retry_policy.hpp"
#include "throng/cli/system/signals.hpp"

namespace throng::cli::sweep {

/// Hands runs to workers and sees each through to an outcome. No worker outlives it.
class dispatcher {
public:
  struct listener {
    /// Gets each outcome that is to be kept.
    std::function<void(const Outcome&)> on_outcome;
    /// Is called at least every 50 ms.
    std::function<void()> on_tick;
  };

  dispatcher(const brief& sweep, errands& orders, std::span<const std::uint64_t> runs,
             listener heard);

  /// Returns true when all have an outcome. After a request to `halt`, it returns false once none
  /// is running. Throws if no machine is left.
  bool run(const std::stop_token& halt);

private:
  void serve_once(const std::stop_token& halt);
  void halt_workers();
  void assign(machine& site);
  Command batch_for(const machine& site, worker& hand);
  void listen();

  void heed(machine& site, worker& hand, const notice& news);
  void judge(const machine& site, worker& hand, Outcome outcome);
  void keep(const machine& site, const worker& hand, Outcome& outcome) const;
  void try_again(std::uint64_t run);
  void look_after(machine& site, worker& hand);
  void close(machine& site, const failure& fault);
  void take_back(worker& hand, std::size_t kept);
  custodian& keeper_of(worker& hand);

  const brief& sweep_;
  errands& orders_;
  listener heard_;
  const std::vector<std::string> command_ = command_to_launch(sweep_.call);
  const stopwatch clock_;
  waiting_line line_;
  forecast forecast_{sweep_.matrix};
  retry_policy retries_{sweep_.call.program, orders_, forecast_};
  bool is_halting_ = false;
  /// Were it inherited as ignored, exit statuses would be lost.
  scoped_handler keep_statuses_{SIGCHLD, SIG_DFL};
  std::list<machine> machines_;
};

}  // namespace throng::cli::sweep
