#pragma once

#include <memory>
#include <span>
#include <vector>

#include "throng/schedulers/crew.hpp"
#include "throng/schedulers/stage.hpp"
#include "throng/schedulers/turn_pool.hpp"
#include "throng/support/function_ref.hpp"

namespace throng::detail {

/// Has blocks worked on side by side: the passive by the crew, each active one by its own thread.
class shift {
public:
  using task = function_ref<void(resident&, turn&)>;

  shift(const rules& run, crew& threads, pager& parking);

  /// Returns when all are done. The task must not throw; parking may.
  void work(std::span<resident* const> blocks, task each, access use = access::write,
            pager::shortcut instead = {});
  /// If so, it is a handler that asks.
  bool is_working() const { return is_working_; }

private:
  void deal_out(std::span<resident* const> blocks, task each, access use, pager::shortcut instead);
  void work_on(resident& block, turn& scratch, task each) const;
  turn& scratch_of(unsigned member);

  const rules& rules_;
  crew& crew_;
  pager& pager_;
  /// By member of the crew, so that each thread's stays in its cache.
  std::vector<std::unique_ptr<turn>> turns_;
  turn_pool active_turns_;
  std::vector<resident*> passive_;
  bool is_working_ = false;
};

}  // namespace throng::detail
