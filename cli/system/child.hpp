#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "throng/support/descriptor.hpp"

namespace throng::cli {

using detail::descriptor;

/// Each child or link takes a few, and the usual soft limit is 1,024.
void allow_all_descriptors();

/// Such as `exited with status 3`, from a status as `waitpid` gives it.
std::string ending_of(int wait_status);

/// The launcher's end of one of a child's output streams.
class line_source {
public:
  explicit line_source(descriptor pipe);

  /// For `poll`, which passes over the -1 of a stream that has ended.
  int number() const { return ended_ ? -1 : pipe_.number(); }
  bool has_ended() const { return ended_; }
  std::uint64_t bytes_read() const { return bytes_read_; }
  /// The whole lines that have come, and at the end what is left. Never waits.
  std::string take_lines();

private:
  descriptor pipe_;
  std::string unfinished_;
  std::uint64_t bytes_read_ = 0;
  bool ended_ = false;
};

/// A process that this one started, and kills if it is still there at the end.
class child {
public:
  struct manner {
    /// It is this very program, even if its file has been replaced. The first word only names it.
    bool is_twin = false;
    /// It has no terminal to prompt on, and a signal to its parent's process group does not reach
    /// it.
    bool has_own_session = false;
    bool dies_with_parent = false;
  };

  /// The first word is looked up in PATH. Throws `std::system_error` if no process can be made.
  child(std::vector<std::string> words, manner how);
  child(const child&) = delete;
  child& operator=(const child&) = delete;
  ~child();

  pid_t id() const { return id_; }
  /// To its standard input. What a dead child cannot take is dropped. Returns false if a living one
  /// has taken nothing for as long as `patience`.
  bool send(std::string_view bytes, std::chrono::milliseconds patience) const;
  void end_input() const;

  /// As `waitpid` gives it; none while the child runs.
  std::optional<int> status();
  /// Returns once it is gone.
  void kill();

  line_source out;
  line_source err;

private:
  struct streams;
  child(std::vector<std::string>& words, manner how, streams ends);

  descriptor input_;
  pid_t id_;
  std::optional<int> status_;
};

}  // namespace throng::cli
