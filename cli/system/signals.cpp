#include "throng/cli/system/signals.hpp"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <optional>
#include <utility>

#include <semaphore.h>

#include "throng/cli/system/timing.hpp"

namespace throng::cli {
namespace {

// A lock-free atomic and a POSIX semaphore are among the few things that a handler may touch.
std::atomic<int> caught_signal;
sem_t wake_watcher;

void on_signal(int signal) {
  const int interrupted_errno = errno;
  caught_signal = signal;
  ::sem_post(&wake_watcher);
  errno = interrupted_errno;
}

void watch(const std::stop_token& stop, const std::function<void()>& clean_up,
           const std::function<bool()>& wind_down) {
  // One keystroke may arrive twice, through the process group and through a wrapper.
  std::optional<stopwatch> first_interrupt;
  while (caught_signal != 0 || !stop.stop_requested()) {
    ::sem_wait(&wake_watcher);
    const int signal = caught_signal.exchange(0);
    if (signal == 0) continue;
    if (signal == SIGINT && !first_interrupt) first_interrupt.emplace();
    const bool is_urgent =
        signal == SIGPIPE || (signal == SIGINT && first_interrupt->seconds() > 1);
    if (!is_urgent && wind_down && wind_down()) continue;
    clean_up();
    std::_Exit(128 + signal);
  }
}

}  // namespace

scoped_handler::scoped_handler(int signal, void (*handler)(int)) : signal_(signal) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(signal_, &action, &former_);
}

scoped_handler::~scoped_handler() { ::sigaction(signal_, &former_, nullptr); }

exit_on_signal::exit_on_signal(std::function<void()> clean_up, std::function<bool()> wind_down) {
  ::sem_init(&wake_watcher, 0, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1, SIGPIPE}) {
    handlers_.emplace_back(signal, on_signal);
  }
  watcher_ = std::jthread(watch, std::move(clean_up), std::move(wind_down));
}

exit_on_signal::~exit_on_signal() {
  handlers_.clear();
  watcher_.request_stop();
  ::sem_post(&wake_watcher);
  watcher_.join();
  ::sem_destroy(&wake_watcher);
}

}  // namespace throng::cli
