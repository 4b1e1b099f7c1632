#pragma once

#include <functional>
#include <memory>

// All that the schedulers ask of CAF, kept in one source since its headers are slow to compile.

namespace throng::detail {

/// Runs jobs one after another, elsewhere. Those already posted still run after it is destroyed.
class worker {
public:
  virtual ~worker() = default;
  /// The job must not throw.
  virtual void post(std::function<void()> job) = 0;
};

/// Starts no thread until a worker is hired, and waits for all jobs when destroyed. It must outlive
/// its workers.
class workers {
public:
  explicit workers(unsigned threads);
  ~workers();

  /// A worker on the shared threads.
  std::unique_ptr<worker> hire();
  /// One with a thread of its own. Throws `resource_error` if the system has no more.
  std::unique_ptr<worker> hire_dedicated();

private:
  struct system;
  system& started();

  unsigned threads_;
  std::unique_ptr<system> system_;
};

}  // namespace throng::detail
