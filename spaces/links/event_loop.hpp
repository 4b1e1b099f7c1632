#pragma once

#include <functional>
#include <future>
#include <memory>

#include "throng/spaces/links/join.hpp"
#include "throng/support/descriptor.hpp"

namespace caf {
class actor_system;
}  // namespace caf

namespace throng::detail::links {

/// CAF's I/O thread, on which all of a space's links live. It runs no model code, so a busy space
/// still answers.
class event_loop {
public:
  /// Throws `input_error` if the job wants TLS and its credentials are of no use.
  explicit event_loop(const job& wanted);
  /// Every watch must be gone.
  ~event_loop();

  bool uses_tls() const;
  caf::actor_system& system();

  /// Runs `task` on the loop, after those that this thread posted before.
  void post(std::function<void()> task);

  /// The same, but waits for it and passes on what it throws. Not for the loop's own thread.
  void call(std::function<void()> task) {
    const auto shared = std::make_shared<std::packaged_task<void()>>(std::move(task));
    std::future<void> done = shared->get_future();
    post([shared] { (*shared)(); });
    done.get();
  }

  /// Destroys an object later, because one of its own functions may be running.
  void discard(std::shared_ptr<void> object) {
    post([object = std::move(object)] {});
  }

private:
  struct state;
  std::unique_ptr<state> state_;
};

/// Owns a descriptor, makes it non-blocking, and calls back while it is ready. It is made, used and
/// destroyed on the loop, and a callback may destroy it.
class watch {
public:
  watch(event_loop& loop, descriptor file, std::function<void()> on_readable,
        std::function<void()> on_writable = {});
  watch(const watch&) = delete;
  watch& operator=(const watch&) = delete;
  ~watch();

  int number() const;
  /// On at first.
  void await_readable(bool wanted);
  /// Off at first.
  void await_writable(bool wanted);

private:
  class handler;
  event_loop& loop_;
  std::unique_ptr<handler> handler_;
};

}  // namespace throng::detail::links
