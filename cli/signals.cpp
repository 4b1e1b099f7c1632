#include "throng/cli/signals.hpp"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include <semaphore.h>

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

void watch(const std::function<void()>& clean_up) {
  while (::sem_wait(&wake_watcher) != 0 && errno == EINTR) continue;
  if (const int signal = caught_signal; signal != 0) {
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

exit_on_signal::exit_on_signal(std::function<void()> clean_up) {
  ::sem_init(&wake_watcher, 0, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1, SIGPIPE}) {
    handlers_.emplace_back(signal, on_signal);
  }
  watcher_ = std::jthread(watch, std::move(clean_up));
}

exit_on_signal::~exit_on_signal() {
  handlers_.clear();
  ::sem_post(&wake_watcher);
  watcher_.join();
  ::sem_destroy(&wake_watcher);
}

}  // namespace throng::cli
