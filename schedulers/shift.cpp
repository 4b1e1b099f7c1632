#include "throng/schedulers/shift.hpp"

#include <future>

#include "throng/support/scoped_flag.hpp"

namespace throng::detail {
namespace {

/// The turns that active blocks are taking. It waits for them however its scope is left.
class active_turns {
public:
  active_turns() = default;
  active_turns(const active_turns&) = delete;
  active_turns& operator=(const active_turns&) = delete;
  ~active_turns() {
    for (const auto& turn : done_) turn.wait();
  }

  void start(worker& runner, auto turn) {
    const auto done = std::make_shared<std::promise<void>>();
    done_.push_back(done->get_future());
    runner.post([turn, done] {
      turn();
      done->set_value();
    });
  }

private:
  std::vector<std::future<void>> done_;
};

}  // namespace

shift::shift(const rules& run, crew& threads, pager& parking)
    : rules_(run), crew_(threads), pager_(parking), turns_(threads.size()), active_turns_(run) {}

turn& shift::scratch_of(unsigned member) {
  if (!turns_[member]) turns_[member] = std::make_unique<turn>(rules_);
  return *turns_[member];
}

void shift::work_on(resident& block, turn& scratch, task each) const {
  if (rules_.space_count() == 1) return each(block, scratch);
  const auto start = wall_clock::now();
  each(block, scratch);
  block.cost += wall_clock::now() - start;
}

void shift::work(std::span<resident* const> blocks, task each, access use,
                 pager::shortcut instead) {
  const scoped_flag working{is_working_, true};
  deal_out(blocks, each, use, instead);
}

void shift::deal_out(std::span<resident* const> blocks, task each, access use,
                     pager::shortcut instead) {
  if (blocks.size() == 1 && !blocks[0]->state.identity.active && !pager_.is_on()) {
    return work_on(*blocks[0], scratch_of(0), each);
  }
  active_turns actives;
  passive_.clear();
  for (resident* block : blocks) {
    if (block->state.identity.active) {
      actives.start(*block->runner, [this, block, each] {
        active_turns_.lend(*block, [&](turn& scratch) {
          pager_.hold(*block, access::write, [&] { work_on(*block, scratch, each); });
        });
      });
    } else {
      passive_.push_back(block);
    }
  }
  pager_.hold_each(
      crew_, passive_, use,
      [&](resident& block, unsigned member) { work_on(block, scratch_of(member), each); }, instead);
}

}  // namespace throng::detail
