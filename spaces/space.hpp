#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "throng/schedulers/real_clock.hpp"
#include "throng/schedulers/step_clock.hpp"
#include "throng/spaces/cohort.hpp"

namespace throng::detail {

/// An actor space: the blocks of one process, with the threads and the clock that run them.
class space {
public:
  /// A `hollow` space gives out addresses but makes no actor, for a look at a model's parameters.
  /// Throws `input_error` for impossible settings.
  space(settings options, bool hollow);

  const settings& options() const { return rules_.options; }

  // Set-up, which `start` ends.

  shared_values& shared() { return rules_.shared; }
  void add_scheduler(const std::string& name, scheduler rank);
  /// The runtime as the model function sees it, acting from block 0.
  plugger& director();
  /// `per_block` is a limit; 0 leaves it to the size of the cohort.
  cohort populate(const behavior_type& type, std::uint64_t count, std::uint64_t per_block,
                  const cohort_filler& fill);
  const grid_layout& populate_grid(const behavior_type& type, grid_shape shape, neighborhood around,
                                   std::uint64_t per_block, const row_filler& fill);
  /// Runs rounds of step 0 until no undelayed mail and no newborn is left.
  void settle();
  void start();

  clock& time() { return real_clock_ ? static_cast<clock&>(*real_clock_) : step_clock_; }

  // Between runs.

  totals counts() { return stage_.counts(); }
  std::string digest();
  /// Visits, in order of block and slot, the actors whose behavior is or extends `wanted`.
  void visit(const state_type* wanted, block_range blocks,
             const std::function<void(const actor_run&)>& visitor);

private:
  using block_filler = std::function<void(block&)>;

  bool all_active() const { return options().threading == threading_kind::active; }
  void require_room(const behavior_type& type, std::uint64_t count) const;
  void fill_blocks(std::span<resident* const> blocks, const block_filler& fill);
  void choose_scheduler();
  bool run_setup_round(bool settling);

  rules rules_;
  bool hollow_;
  std::map<std::string, scheduler> schedulers_;
  std::deque<grid_layout> grids_;
  std::uint64_t populations_ = 0;
  std::uint64_t setup_rounds_ = 0;

  workers staff_;
  crew crew_;
  stage stage_;
  resident& director_block_;
  turn director_;
  turn_report directed_;
  bool directing_ = false;
  step_clock step_clock_;
  std::unique_ptr<real_clock> real_clock_;
};

}  // namespace throng::detail
