#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "throng/schedulers/step_clock.hpp"
#include "throng/spaces/cohort.hpp"
#include "throng/spaces/figures.hpp"

namespace throng::detail {

class cluster;
class lockstep;
class relay;

/// Ends a hollow call of a model function where it would read actors that were never made.
struct nothing_to_read {};

/// An actor space: the blocks of one process, with the threads and the clock that run them. Unless
/// it says otherwise, all spaces of a job make each call together.
class space {
public:
  /// A `hollow` space gives out addresses but makes no actor and uses no link, for a look at a
  /// model's parameters. Throws `input_error` for impossible settings.
  space(settings options, bool hollow);
  ~space();

  const settings& options() const { return rules_.options; }
  unsigned space_count() const { return rules_.space_count(); }

  // Set-up, which `start` ends.

  shared_values& shared() { return rules_.shared; }
  void add_scheduler(const std::string& name, scheduler rank);
  void add_service(const std::string& name, const behavior_type& type, bool mandatory);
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

  clock& time();
  /// Makes the other spaces throw `error` too. One space may call it alone.
  void abort(const std::exception_ptr& error) noexcept;

  // Between runs.

  totals counts() const;
  std::string digest();
  std::vector<space_figures> per_space();
  /// Runs what every space runs alike: the model function, or its results.
  void together(const std::function<void()>& read);

  // Outside `together`, one space may call these two alone. Both cover, in order of block and slot,
  // the actors whose behavior is or extends `wanted`.

  void visit(const state_type* wanted, block_range blocks, const run_visitor& visitor);
  /// Returns one subtotal for each block that has such actors.
  std::vector<subtotal> add_up(const state_type* wanted, block_range blocks, const run_adder& add);

private:
  using block_filler = std::function<void(block&)>;

  void require_room(const behavior_type& type, std::uint64_t count) const;
  void fill_blocks(block_id first, std::uint64_t count, const grid_layout* grid,
                   const std::function<block(block_id)>& make, const block_filler& fill);
  void apply_choices();
  bool run_setup_round(bool settling);
  void visit_all(const state_type* wanted, block_range blocks,
                 const std::function<void(block_id, const actor_run&)>& visitor);
  void serve_fetches();

  gauges meters_;
  std::unique_ptr<cluster> spaces_;
  rules rules_;
  bool hollow_;
  bool is_together_ = false;
  std::map<std::string, scheduler> schedulers_;
  std::deque<grid_layout> grids_;
  std::uint64_t populations_ = 0;
  std::uint64_t setup_rounds_ = 0;

  workers staff_;
  crew crew_;
  stage stage_;
  /// No resident, since every space has its own copy.
  block director_block_;
  turn director_;
  turn_report directed_;
  bool directing_ = false;
  std::unique_ptr<lockstep> lockstep_;
  step_clock step_clock_;
  std::unique_ptr<relay> relay_;
};

}  // namespace throng::detail
