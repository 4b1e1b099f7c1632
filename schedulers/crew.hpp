#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "throng/schedulers/workers.hpp"
#include "throng/support/function_ref.hpp"

namespace throng::detail {

/// Shares a loop between the calling thread and helpers. Work too brief to be worth waking one for
/// stays with the caller, so a small model never starts a thread.
class crew {
public:
  /// Gets an index, and a number below `size()` that no other thread has at the time.
  using task = function_ref<void(std::size_t index, unsigned member)>;

  crew(workers& staff, unsigned size);
  ~crew();

  unsigned size() const { return size_; }

  /// Returns when every index below `count` is done, in no fixed order, or throws what a task
  /// threw.
  void for_each(std::size_t count, task body);

private:
  struct job;
  struct board;

  void rally(const std::shared_ptr<job>& work);

  workers& staff_;
  unsigned size_;
  bool backwards_ = false;
  bool last_was_long_ = false;
  std::shared_ptr<board> board_;
  std::vector<std::unique_ptr<worker>> helpers_;
};

}  // namespace throng::detail
