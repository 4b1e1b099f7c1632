#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "throng/cli/launch/notice.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/deployment.hpp"
#include "throng/cli/system/child.hpp"
#include "throng/cli/system/failure.hpp"

namespace throng::cli {

/// A space, or a worker of a sweep, as its launcher sees it: what it says, and how it ends.
class launched_process {
public:
  /// `host` is empty for this machine. A worker has no `rank`.
  launched_process(std::optional<unsigned> rank, std::string host, const deployment& where,
                   const std::vector<std::string>& command);

  /// Passes on what it has printed and returns its notices, without waiting.
  std::vector<notice> listen();

  /// To its standard input. One that takes nothing within the join deadline has failed.
  void send(std::string_view bytes);

  /// `space 2 (node7)`, `space 2 (process 4711)` or `a worker (node7)`.
  std::string name() const;
  bool has_started() const { return has_started_; }
  /// Whether it has exited and been heard to the end.
  bool has_ended() const { return !ending_.empty(); }
  /// Such as `exited with status 3`.
  const std::string& ending() const { return ending_; }
  /// What it has said went wrong, or else what its exit or its silence shows.
  const std::optional<failure>& fault() const { return fault_; }
  /// Whether the fault is one that it has told of.
  bool has_complained() const { return has_complained_; }
  /// What space 0 prints after its run. It is held back, since a job that fails even then may be
  /// rolled back, and would print it twice.
  const std::string& report() const { return report_; }

  child process;

private:
  using clock = std::chrono::steady_clock;

  void read_output(std::vector<notice>& news);
  void read_errors();
  void pass_on_printed();
  void count_silence(bool was_heard);
  void give_up(std::string_view why);
  failure early_exit() const;

  std::optional<unsigned> rank_;
  std::string host_;
  const deployment& where_;
  /// What ssh or a shell printed before the process started: the cause, if it never does.
  std::string prelude_;
  /// A notice may come in the middle of a line.
  std::string printed_;
  std::string report_;
  std::string ending_;
  bool has_started_ = false;
  bool has_finished_ = false;
  bool has_complained_ = false;
  std::optional<failure> fault_;
  clock::time_point listened_at_ = clock::now();
  clock::duration silence_{};
};

/// The same call, as a launched process gets it.
std::vector<std::string> command_to_launch(const invocation& call);

/// Waits a moment for any of them to speak or exit.
void await_any(std::span<const launched_process* const> processes);

}  // namespace throng::cli
