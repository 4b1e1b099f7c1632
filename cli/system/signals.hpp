#pragma once

#include <csignal>
#include <functional>
#include <list>
#include <thread>

namespace throng::cli {

/// Sets a signal's handler, and puts the former one back when it goes.
class scoped_handler {
public:
  scoped_handler(int signal, void (*handler)(int));
  scoped_handler(const scoped_handler&) = delete;
  scoped_handler& operator=(const scoped_handler&) = delete;
  ~scoped_handler();

private:
  int signal_;
  struct sigaction former_ = {};
};

/// While it lives, SIGINT, SIGTERM, SIGUSR1 or SIGPIPE ends the process with status 128 plus the
/// signal, even in the middle of a step. `clean_up` runs first, on a thread of its own, where it
/// may do what a handler may not. A process has one of these at a time.
class exit_on_signal {
public:
  /// The first three go to `wind_down` first, which returns whether the run will stop by itself. A
  /// user who has waited a second for that and interrupts again is obeyed at once.
  explicit exit_on_signal(std::function<void()> clean_up, std::function<bool()> wind_down = {});
  ~exit_on_signal();

private:
  std::list<scoped_handler> handlers_;
  std::jthread watcher_;
};

}  // namespace throng::cli
