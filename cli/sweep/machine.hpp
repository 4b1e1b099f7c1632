#pragma once

#include <deque>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include <sweep.pb.h>

#include "throng/cli/launch/launched_process.hpp"
#include "throng/cli/output/custodian.hpp"
#include "throng/cli/sweep/inputs.hpp"
#include "throng/cli/sweep/shares.hpp"
#include "throng/cli/sweep/waiting_line.hpp"
#include "throng/cli/system/timing.hpp"

namespace throng::cli::sweep {

/// A process that does one run after another, as the sweep sees it.
struct worker {
  worker(const std::string& host, const deployment& where, const std::vector<std::string>& command)
      : process(std::nullopt, host, where, command) {}

  void send(const Command& command);
  bool is_idle() const { return process.has_started() && runs.empty() && !is_spent; }

  launched_process process;
  const stopwatch age;
  bool was_asked = false;
  /// It has ended or is about to, and is of no more use.
  bool is_spent = false;

  /// What is left of its batch, the current run first.
  std::deque<std::uint64_t> runs;
  waiting_line::queue* serving = nullptr;
  unsigned shares_taken = 0;
  bool is_paged = false;
  /// On the sweep's clock.
  double batch_began = 0;
  double run_began = 0;
  /// Holds the folders of its current run, if that is on another machine.
  std::optional<custodian> keeper;
};

/// A host, and the workers that the sweep has there.
struct machine {
  /// Those of `--hosts`, or else this one. They are to share so many runs.
  static std::list<machine> all_for(const sweep_request& asked, std::uint64_t runs);

  /// Starts workers until there is one for each share or waiting run.
  void staff(const deployment& where, const std::vector<std::string>& command,
             std::uint64_t waiting);
  /// Has its first worker check the inputs and say what the machine has.
  void ask_for_survey(const input_set& inputs);
  void take_survey(const sweep_request& asked, const Survey& found);
  unsigned free_shares() const;

  /// Empty for this machine.
  std::string host;
  std::optional<unsigned> slots = {};
  std::uint64_t expected_runs = 0;
  /// Unset until it has been surveyed.
  std::optional<shares> room = {};
  /// Since a worker last got as far as a run.
  unsigned false_starts = 0;
  /// Workers keep failing to start there, so it gets no more.
  bool is_closed = false;
  std::list<worker> workers = {};
};

}  // namespace throng::cli::sweep
