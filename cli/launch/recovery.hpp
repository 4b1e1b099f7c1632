#pragma once

#include <atomic>
#include <deque>
#include <string>
#include <vector>

#include "throng/cli/launch/launched_process.hpp"
#include "throng/cli/request/request.hpp"

namespace throng::cli {

/// What a launcher keeps from one attempt at a job to the next. With `--checkpoint`, a job that
/// loses a space is started again from its newest checkpoint.
class recovery {
public:
  /// Throws `input_error` for a bad file of hosts.
  recovery(std::string program, const request& asked);

  /// For the next attempt, by rank; empty for this machine.
  const std::vector<std::string>& hosts() const { return hosts_; }
  std::vector<argument> arguments() const;
  /// Whether the job would end by itself after a request to halt. Any thread may ask.
  bool can_wind_down() const { return is_protected_ || is_lingering_; }

  void heed(const notice& news);
  /// Whether there is to be another attempt after this failure of `spaces`. If so, it tells the
  /// user.
  bool rolls_back(failure& fault, const std::deque<launched_process>& spaces);

private:
  void leave_out(const std::string& host);

  std::string program_;
  const request& asked_;
  std::vector<std::string> hosts_;
  /// Whether it has checkpoints, and has once come together.
  std::atomic<bool> is_protected_ = false;
  std::atomic<bool> is_lingering_ = false;
  /// In this attempt.
  bool has_gathered_ = false;
  bool owns_folders_ = false;
  bool has_checkpoint_ = false;
  std::uint64_t rollbacks_ = 0;
};

}  // namespace throng::cli
