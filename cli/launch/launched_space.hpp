#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/cli/failure.hpp"
#include "throng/cli/launch/child.hpp"
#include "throng/cli/launch/notice.hpp"

namespace throng::cli {

/// A space as its launcher sees it: a process, what it says, and how it ends.
class launched_space {
public:
  /// `host` is empty for this machine, and otherwise `command` is a remote shell's.
  launched_space(unsigned rank, std::string host, std::vector<std::string> command);

  /// Passes on what it has printed and returns its notices, without waiting.
  std::vector<notice> listen();

  /// To its standard input. One that takes nothing for as long as `patience` has failed.
  void send(std::string_view bytes, std::chrono::milliseconds patience);

  /// `space 2 (node7)`, or `space 2 (process 4711)`.
  std::string name() const;
  bool has_started() const { return has_started_; }
  /// Whether it has exited and been heard to the end.
  bool has_ended() const { return has_ended_; }
  /// What it has said went wrong, or else what its exit shows.
  const std::optional<failure>& fault() const { return fault_; }
  /// What space 0 prints after its run. It is held back, since a job that fails even then may be
  /// rolled back, and would print it twice.
  const std::string& report() const { return report_; }

  child process;

private:
  void read_output(std::vector<notice>& news);
  void read_errors();
  std::optional<failure> fault_in(int wait_status) const;

  unsigned rank_;
  std::string host_;
  /// What ssh or a shell printed before the space started: the cause, if it never does.
  std::string prelude_;
  std::string report_;
  bool has_started_ = false;
  bool has_finished_ = false;
  bool has_ended_ = false;
  std::optional<failure> fault_;
};

}  // namespace throng::cli
