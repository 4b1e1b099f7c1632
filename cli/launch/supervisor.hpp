#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "throng/cli/launch/fleet.hpp"
#include "throng/cli/launch/recovery.hpp"
#include "throng/cli/output/custodian.hpp"
#include "throng/cli/request/request.hpp"

namespace throng::cli {

/// Brings a fleet together as a job, and decides when that job is over.
class supervisor {
public:
  /// Without a `keeper`, space 0 holds the folders itself.
  supervisor(std::string program, const request& asked, fleet& crew, recovery& past,
             std::optional<custodian>& keeper);

  /// Returns when space 0 is done or a stop is requested, or else with the first failure. A request
  /// to `halt` is passed on to the run.
  std::optional<failure> watch(const std::stop_token& stop, const std::stop_token& halt);
  /// Ends the spaces, and saves what space 0 had on its way.
  void dismiss();

private:
  using clock = std::chrono::steady_clock;

  void invite_those_waiting();
  void hand_over_folders();
  void heed(const notice& news);
  std::optional<failure> verdict();
  std::optional<unsigned> suspect() const;
  bool is_fatal_yet(unsigned rank);
  std::optional<failure> late_starter() const;

  std::string program_;
  const request& asked_;
  fleet& crew_;
  recovery& past_;
  std::optional<custodian>& keeper_;
  invitation card_;
  clock::time_point began_ = clock::now();

  std::set<unsigned> invited_;
  bool has_gathered_ = false;
  bool is_halting_ = false;
  /// Kept until the job has gathered: one of our own that is turned away says so itself.
  std::vector<std::string> refusals_;
  std::map<unsigned, clock::time_point> failed_at_;
  std::set<unsigned> written_off_;
  std::optional<clock::time_point> first_symptom_;
};

}  // namespace throng::cli
