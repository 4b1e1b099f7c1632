#pragma once

#include <algorithm>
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

class archivist;
class cluster;
class lockstep;
class phases;
class relay;

/// Ends a hollow call of a model function where it would read actors that were never made.
struct nothing_to_read {};

/// An actor space: the blocks of one process, with the threads and the clock that run them. Unless
/// it says otherwise, all spaces of a job make each call together.
class space : private script {
public:
  /// A `hollow` space gives out addresses but makes no actor and uses no link, for a look at a
  /// model's parameters. Throws `input_error` for impossible settings.
  space(settings options, bool hollow);
  ~space();

  const settings& options() const { return rules_.options; }
  bool is_any_active() const {
    return std::ranges::count(rules_.threading, threading_kind::active) != 0;
  }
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
  const grid_layout& populate_grid(const behavior_type& type, const world_shape& shape,
                                   neighborhood around, std::uint64_t per_block,
                                   const row_filler& fill);
  /// Throws `resource_error` unless the spaces have the memory for that many, or can park them.
  void require_memory(double count, double bytes_each, std::string_view what) const;
  block_range take_blocks(std::uint64_t count);
  /// Makes them the tiles of a world. `fill` gives each its places, if it has any.
  void lay_tiles(const ground_plan& plan, block_range tiles,
                 function_ref<void(std::uint64_t index, roster&)> fill);
  /// Tells the chances of one population from those of any other.
  std::uint64_t take_salt() { return mix(++populations_); }
  /// From now on, mail passes through the homes of agents.
  void open_homes() { rules_.has_homes = true; }
  /// Gives the model a part in every step. It runs `together`.
  void each_step(std::function<void()> act);
  bool acts_each_step() const override { return !each_step_.empty(); }
  /// Runs rounds of step 0 until no undelayed mail and no newborn is left.
  void settle();
  void start();

  clock& time();
  const step_clock& simulated_time() const { return step_clock_; }
  /// The step that is under way or, between two, the last.
  std::uint64_t now();

  // For the model function, and its part in a step.
  bool is_hollow() const { return hollow_; }
  /// Throws unless one of those two is running, outside any handler.
  void require_acting() const;
  bool runs_handlers() const { return shift_.is_working(); }
  phases& collective() { return *phases_; }
  /// Those of a world's tiles in this space that may have news or mail to post.
  std::span<resident* const> stirred_tiles(block_range tiles) { return stage_.stirred(tiles); }
  bool owns(block_id block) const { return stage_.owns(block); }
  /// Null unless the policy is `admit`.
  doorkeeper* door() { return stage_.door(); }
  /// How many wait to be admitted, in all spaces.
  std::uint64_t held_back();
  /// What each space has passed, in order.
  std::vector<std::string> share(const std::string& ours);
  /// Makes the other spaces throw `error` too. One space may call it alone.
  void abort(const std::exception_ptr& error) noexcept;

  // Between runs.

  totals counts() const;
  /// If the last run has stopped because the model outgrew a cap, says how. Otherwise it is empty.
  std::string complaint_of_caps();
  archivist& archive() { return *archive_; }
  /// `model_state` is what the model function remembers.
  std::string digest(std::span<const std::byte> model_state);
  std::vector<space_figures> per_space();
  /// Runs what every space runs alike: the model function, or its results.
  void together(function_ref<void()> read);
  /// Within `together`: lets each space read on its own, and waits for them all.
  void apart(function_ref<void()> read);
  /// As `together`, where it may change the model.
  void act(function_ref<void()> change);
  /// Runs what calls the user's code on single actors, where no collective call may be made.
  void exclusively(function_ref<void()> work);
  /// Whether each space reads its own tiles alone in `read_tiles`, and has to `share` the outcome.
  bool reads_apart() const { return is_together_ && space_count() > 1; }

  // Outside `together`, one space may call these two alone. Both cover, in order of block and slot,
  // the actors whose behavior is or extends `wanted`.

  void visit(const state_type* wanted, block_range blocks, const run_visitor& visitor);
  /// Returns one subtotal for each block that has such actors.
  std::vector<subtotal> add_up(const state_type* wanted, block_range blocks, const run_adder& add);
  /// Both cover each tile once: the first on all threads, the second in order.
  void read_tiles(block_range tiles, function_ref<void(const ground&)> read);
  void visit_tiles(block_range tiles, function_ref<void(const ground&)> visitor);
  /// Changes some of this space's tiles on all threads, outside any phase.
  void edit_tiles(std::span<const block_id> ours, function_ref<void(ground&)> edit);

  // For an onlooker, between runs.

  unsigned rank() const { return rules_.space; }
  tick ticks_per_step() const { return rules_.ticks_per_step; }
  /// This space's figures, and the messages that it has delivered.
  std::pair<space_figures, std::uint64_t> own_figures();
  /// Reads those of this space's blocks that are `wanted`, on all threads. That test comes first
  /// for all of them, in order, and wakes none.
  void read_own(block_range blocks, function_ref<bool(const block&)> wanted,
                function_ref<void(const block&)> read);
  /// While this is on, a space that a run under the real clock can do without may be lost between
  /// runs too. The next run hears of it.
  void defer_losses(bool defers);
  /// Space 0 gets what the others pass.
  std::vector<std::string> hand_in(std::string ours);
  /// Sends a message from the `outsider`, to arrive in the next step.
  void post_from_outside(address to, const state_type& type, std::span<const std::byte> content,
                         bool needs_reply, std::uint64_t serial);
  void listen_outside(decltype(rules::tell_outsider) ear) { rules_.tell_outsider = std::move(ear); }

private:
  friend archivist;

  barrier::outlook finish_step(tick now, barrier::outlook ahead, bool stop) override;
  void require_empty_queues() override;
  std::uint64_t sum_over_spaces(std::uint64_t ours);
  void end_directing(tick soonest);
  void require_no_handler() const;

  using block_filler = std::function<void(block&)>;

  void require_room(const behavior_type& type, std::uint64_t count) const;
  void fill_blocks(block_id first, std::uint64_t count, const grid_layout* grid,
                   const ground_plan* plan, const std::function<block(block_id)>& make,
                   const block_filler& fill);
  void apply_choices();
  bool run_setup_round(bool settling);
  void visit_blocks(const state_type* wanted, block_range blocks,
                    function_ref<void(const block&)> visitor);
  void serve_fetches();

  gauges meters_;
  std::unique_ptr<cluster> spaces_;
  std::unique_ptr<archivist> archive_;
  rules rules_;
  bool hollow_;
  bool is_together_ = false;
  bool is_acting_ = false;
  bool is_exclusive_ = false;
  std::vector<std::function<void()>> each_step_;
  std::map<std::string, scheduler> schedulers_;
  std::deque<grid_layout> grids_;
  std::uint64_t populations_ = 0;
  std::uint64_t setup_rounds_ = 0;

  workers staff_;
  crew crew_;
  stage stage_;
  shift shift_;
  /// No resident, since every space has its own copy.
  block director_block_;
  turn director_;
  turn_report directed_;
  bool directing_ = false;
  std::unique_ptr<lockstep> lockstep_;
  std::unique_ptr<phases> phases_;
  step_clock step_clock_;
  std::unique_ptr<relay> relay_;
};

}  // namespace throng::detail
