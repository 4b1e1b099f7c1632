#include <fmt/format.h>

#include "throng/spaces/real_time/relay.hpp"
#include "throng/spaces/space.hpp"
#include "throng/spaces/steps/lockstep.hpp"
#include "throng/spaces/steps/phases.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/scoped_flag.hpp"

// The model function's part in a run: set-up, and what it does in each step.
namespace throng::detail {
namespace {

constexpr std::uint64_t most_setup_rounds = 10'000;

}  // namespace

void space::together(function_ref<void()> read) {
  const scoped_flag scope{is_together_, true};
  read();
}

void space::apart(function_ref<void()> read) {
  const scoped_flag scope{is_together_, false};
  read();
  spaces_->barrier();
}

void space::act(function_ref<void()> change) {
  const scoped_flag scope{is_acting_, true};
  together(change);
}

void space::exclusively(function_ref<void()> work) {
  require_no_handler();
  const scoped_flag scope{is_exclusive_, true};
  work();
}

void space::require_no_handler() const {
  if (!is_exclusive_ && !shift_.is_working()) return;
  throw std::logic_error(
      "a call on the model, or on all places or agents, cannot be made from within another. A "
      "handler uses its context, as in self.random(), and a maker its newcomer");
}

void space::require_acting() const {
  if (is_acting_) return require_no_handler();
  throw std::logic_error("only the model function and its each_step may change the model");
}

std::vector<std::string> space::share(const std::string& ours) {
  return spaces_->gather_values(ours);
}

std::uint64_t space::now() { return is_acting_ ? phases_->now() : time().step(); }

void space::each_step(std::function<void()> act) {
  if (relay_) throw input_error("each_step needs the step clock, not the real one");
  each_step_.push_back(std::move(act));
}

plugger& space::director() {
  require_acting();
  if (!std::exchange(directing_, true)) {
    director_.begin(director_block_, {.now = phases_->now(), .phase = setup_rounds_}, directed_);
  }
  return director_;
}

void space::end_directing(tick soonest) {
  if (!std::exchange(directing_, false)) return;
  director_.end();
  lockstep_->direct(directed_, soonest);
  id_lease& lease = director_block_.births.lease;
  if (lease.is_low()) lease = stage_.ids().lease();
}

barrier::outlook space::finish_step(tick now, barrier::outlook ahead, bool stop) {
  bool has_reports = false;
  act([&] {
    phases_->open(now);
    if (now != 0) {
      for (const auto& part : each_step_) part();
    }
    has_reports = phases_->land_changes();
  });
  end_directing(now + 1);
  return has_reports || acts_each_step() ? phases_->post_mail(stop) : ahead;
}

bool space::run_setup_round(bool settling) {
  act([this] {
    if (phases_->land_changes()) phases_->post_mail();
  });
  end_directing(0);
  return step_clock_.run_setup_round({.phase = setup_rounds_++, .settling = settling});
}

void space::settle() {
  if (hollow_) return;
  apply_choices();
  for (std::uint64_t rounds = 1;; ++rounds) {
    bool goes_on = run_setup_round(true);
    phases_->open(0);
    if (phases_->land_changes()) goes_on = phases_->post_mail().next == 0;
    if (!goes_on) return;
    if (rounds == most_setup_rounds) {
      throw run_error(fmt::format("set-up mail has not settled after {} rounds", rounds));
    }
  }
}

std::string space::complaint_of_caps() {
  if (!step_clock_.was_stopped()) return {};
  for (const std::string& each : share(stage_.parking().complaint(now()))) {
    if (!each.empty()) return each;
  }
  return {};
}

void space::start() {
  apply_choices();
  run_setup_round(false);
  phases_->end_setup();
  finish_step(0, {}, false);
  pager& parking = stage_.parking();
  const pager::least_caps ours = parking.needs(stage_.residents());
  parking.require_workable(rules_.is_any_capped ? spaces_->gather_values(ours) : std::vector{ours});
  if (relay_) relay_->start(lockstep_->migrants(), lockstep_->counts());
  meters_.bytes_sent = 0;
}

}  // namespace throng::detail
