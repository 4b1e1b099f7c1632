#include "throng/schedulers/workers.hpp"

#include <atomic>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

#include <caf/actor_cast.hpp>
#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>
#include <caf/allowed_unsafe_message_type.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/make_message.hpp>
#include <caf/send.hpp>
#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

/// An empty one dismisses the worker.
struct job_message {
  std::function<void()> run;
  /// Let go once the worker has quit.
  std::shared_ptr<void> employment = {};
};

}  // namespace
}  // namespace throng::detail

CAF_ALLOW_UNSAFE_MESSAGE_TYPE(throng::detail::job_message)

namespace throng::detail {
namespace {

// The actor quits on its own thread. Were it left to die of its last handle, a detached one could
// miss the wake-up and hang the system's destructor.
class job_runner final : public caf::event_based_actor {
public:
  using event_based_actor::event_based_actor;

  caf::behavior make_behavior() override {
    return {[this](const job_message& job) {
      pass_baton();
      if (job.run) {
        job.run();
      } else {
        quit();
      }
      pass_baton();
    }};
  }

  /// CAF's mailbox puts a job after its posting and after the job before, but in a library that
  /// ThreadSanitizer cannot see into. This repeats that order where it can.
  void pass_baton() { baton_.fetch_add(1, std::memory_order_acq_rel); }

private:
  std::atomic<unsigned> baton_ = 0;
};

class caf_worker final : public worker {
public:
  caf_worker(caf::actor handle, std::shared_ptr<void> employment)
      : handle_(std::move(handle)), employment_(std::move(employment)) {}
  ~caf_worker() override { send({{}, std::move(employment_)}); }

  void post(std::function<void()> job) override { send({std::move(job)}); }

private:
  void send(job_message job) {
    caf::message written = caf::make_message(std::move(job));
    caf::actor_cast<job_runner*>(handle_)->pass_baton();
    caf::anon_send(handle_, std::move(written));
  }

  caf::actor handle_;
  std::shared_ptr<void> employment_;
};

[[noreturn]] void refuse_thread(const std::system_error& error, std::string_view advice) {
  throw resource_error(
      fmt::format("the system gives no more threads ({}): {}", error.what(), advice));
}

/// CAF aborts the process if its own threads cannot start, so try for as many first.
void try_threads(unsigned count) {
  std::promise<void> all_started;
  std::vector<std::jthread> threads;
  try {
    const auto go = all_started.get_future().share();
    while (threads.size() < count) threads.emplace_back([go] { go.wait(); });
    all_started.set_value();
  } catch (const std::system_error& error) {
    all_started.set_value();
    refuse_thread(error, "ask for fewer");
  }
}

struct configuration : caf::actor_system_config {
  explicit configuration(unsigned threads) {
    // Work stealing polls, which costs an idle system a fifth of a core.
    set("scheduler.policy", caf::atom("sharing"));
    set("scheduler.max-threads", threads);
    // A job is a whole turn; giving way after each keeps the real clock fair.
    set("scheduler.max-throughput", 1);
  }
};

}  // namespace

struct workers::system {
  explicit system(unsigned threads) : config(threads), actors(config) {}

  // CAF stops its clock before it awaits detached actors. Each tells that clock when it quits, and
  // all but the first few would block for ever on its full queue.
  ~system() {
    const auto all_gone = employment->get_future();
    employment.reset();
    all_gone.wait();
  }

  configuration config;
  caf::actor_system actors;
  /// Shared by the workers. The last to let go breaks the promise, which ends the wait.
  std::shared_ptr<std::promise<void>> employment = std::make_shared<std::promise<void>>();
};

workers::workers(unsigned threads) : threads_(threads) {}

workers::~workers() = default;

workers::system& workers::started() {
  if (!system_) {
    constexpr unsigned clock_printer_and_logger = 3;
    try_threads(threads_ + clock_printer_and_logger);
    system_ = std::make_unique<system>(threads_);
  }
  return *system_;
}

std::unique_ptr<worker> workers::hire() {
  caf::actor_system& actors = started().actors;
  return std::make_unique<caf_worker>(actors.spawn<job_runner, caf::lazy_init>(),
                                      system_->employment);
}

std::unique_ptr<worker> workers::hire_dedicated() {
  caf::actor_system& actors = started().actors;
  try {
    return std::make_unique<caf_worker>(actors.spawn<job_runner, caf::detached + caf::hidden>(),
                                        system_->employment);
  } catch (const std::system_error& error) {
    // CAF has counted the thread that never started, and would wait for it for ever.
    actors.dec_detached_threads();
    refuse_thread(error, "there are too many active actors, so use passive threading");
  }
}

}  // namespace throng::detail
