#include "throng/viewer/desk.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "throng/viewer/json/state_json.hpp"

namespace throng::view {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_wait = 30s;
/// So that other spaces, which wait for orders, can pass on a signal.
constexpr auto longest_rest = 100ms;
/// At full speed, the run goes so many times as long as it has halted, or as stock has taken.
constexpr int time_for_each_halt = 11;
constexpr int time_for_each_stock = 50;
constexpr double most_halts_a_second = 100;

}  // namespace

json desk::status() {
  const std::scoped_lock guard(mutex_);
  is_stock_wanted_ = true;
  if (clock::now() >= std::max(next_stop_at_, next_stock_at_)) stop_leg();
  const char* const resting = phase_ == phase::halted && !wants_to_go() ? "paused" : "running";
  const char* const state = phase_ == phase::building   ? "building"
                            : phase_ >= phase::finished ? "finished"
                                                        : resting;
  json all{{"model", model_},
           {"run", runs_},
           {"state", state},
           {"step", json_of(current_step())},
           {"speed", speed_ ? json(*speed_) : json()}};
  all.update(known_);
  return all;
}

json desk::series() {
  const std::scoped_lock guard(mutex_);
  json all{{"run", runs_}};
  all.update(chronicle_.series());
  return all;
}

bool desk::is_running() {
  const std::scoped_lock guard(mutex_);
  return phase_ < phase::finished && !is_paused_;
}

answer desk::ask(const json& asked) {
  std::unique_lock lock(mutex_);
  const auto ours = questions_.emplace_back(std::make_shared<question>(question{text_of(asked)}));
  try {
    wait_until(lock, [&] { return static_cast<bool>(ours->made); }, false);
  } catch (const rejection&) {
    std::erase(questions_, ours);
    throw;
  }
  return ours->made;
}

void desk::pause() { step(0); }

void desk::resume() {
  const std::scoped_lock guard(mutex_);
  is_paused_ = false;
  changed_.notify_all();
}

void desk::step(std::uint64_t count) {
  std::unique_lock lock(mutex_);
  is_paused_ = true;
  steps_asked_ = count == 0 ? 0 : steps_asked_ + count;
  if (count == 0) pause_at_ = 0;
  wait_until(
      lock,
      [this] {
        const bool is_still =
            phase_ >= phase::finished || (phase_ == phase::halted && !wants_to_go());
        return !is_paused_ || phase_ == phase::closed ||
               (is_still && stock_step_ == current_step());
      },
      true);
}

void desk::limit_speed(std::optional<double> steps_per_second) {
  const std::scoped_lock guard(mutex_);
  speed_ = steps_per_second;
  next_leg_at_ = {};
  stop_leg();
  changed_.notify_all();
}

void desk::quit() {
  const std::scoped_lock guard(mutex_);
  if (phase_ < phase::finished) throw rejection(rejection::conflict, "the run has not finished");
  is_quitting_ = true;
  changed_.notify_all();
}

void desk::await_run() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, longest_wait, [this] {
    return phase_ == phase::closed || (phase_ != phase::building && stock_step_);
  });
}

/// An urgent wait stops the run once, at once. Any other stops it whenever that is allowed.
void desk::wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_done,
                      bool is_urgent) {
  const clock::time_point deadline = clock::now() + longest_wait;
  if (is_urgent) stop_leg();
  changed_.notify_all();
  while (!is_done()) {
    if (phase_ == phase::closed) throw rejection(rejection::conflict, "the run has ended");
    const clock::time_point now = clock::now();
    if (now >= deadline)
      throw rejection(rejection::unavailable, "the run is still busy with a step");
    if (!is_urgent && now >= next_stop_at_) stop_leg();
    changed_.wait_until(lock, now < next_stop_at_ ? std::min(next_stop_at_, deadline) : deadline);
  }
}

void desk::stop_leg() {
  if (phase_ != phase::going || legs_since_stop_ == 0) return;
  legs_since_stop_ = 0;
  run_->stop();
}

std::uint64_t desk::current_step() const {
  return run_ != nullptr ? run_->step() : stock_step_.value_or(0);
}

bool desk::wants_to_go() const {
  return !is_paused_ || steps_asked_ != 0 || current_step() < pause_at_;
}

void desk::begin_run(simulation& run, const json& facts) {
  const std::scoped_lock guard(mutex_);
  run_ = &run;
  ++runs_;
  known_.update(facts);
  chronicle_ = {};
  stock_step_.reset();
  pause_at_ = steps_asked_ = 0;
  next_leg_at_ = {};
  at_rest_ = {};
}

void desk::end_run() {
  const std::scoped_lock guard(mutex_);
  run_ = nullptr;
  if (is_quitting_) return;
  is_paused_ |= phase_ == phase::finished;
  phase_ = phase::building;
}

void desk::close() {
  const std::scoped_lock guard(mutex_);
  run_ = nullptr;
  phase_ = phase::closed;
  changed_.notify_all();
}

void desk::arrive(bool is_finished) {
  const std::scoped_lock guard(mutex_);
  phase_ = is_finished ? phase::finished : phase::halted;
  arrived_at_ = clock::now();
  owed_ = questions_.size();
  changed_.notify_all();
}

bool desk::is_stock_due() const {
  if (stock_step_ == current_step()) return false;
  if (!stock_step_ || phase_ == phase::finished || !is_at_full_speed()) return true;
  return is_stock_wanted_ && clock::now() >= next_stock_at_;
}

order desk::next_order(const std::stop_token& halt) {
  std::unique_lock lock(mutex_);
  const bool is_finished = phase_ == phase::finished;
  const auto is_leg_due = [&] {
    return !is_finished && wants_to_go() && (is_paused_ || clock::now() >= next_leg_at_);
  };
  const auto has_work = [&] {
    return is_stock_due() || !questions_.empty() || is_quitting_ || is_leg_due();
  };
  const clock::time_point start = clock::now();
  const clock::time_point woken_by = start + longest_rest;
  changed_.wait_until(lock, halt,
                      !is_finished && wants_to_go() ? std::min(next_leg_at_, woken_by) : woken_by,
                      has_work);
  const clock::duration rest = clock::now() - start;
  at_rest_ += rest;
  arrived_at_ += rest;  // It is no cost of the halt.

  if (halt.stop_requested()) return {order::halt};
  if (is_stock_due()) {
    stock_begun_at_ = clock::now();
    return {order::take_stock};
  }
  if (!questions_.empty() && (owed_ != 0 || !is_leg_due())) {
    owed_ -= std::min<std::size_t>(owed_, 1);
    in_hand_ = std::move(questions_.front());
    questions_.pop_front();
    return {.kind = order::answer_question, .question = in_hand_->text};
  }
  if (is_quitting_) return {order::leave};
  if (is_leg_due()) return departure();
  return {order::wait};
}

order desk::departure() {
  const clock::time_point now = clock::now();
  const std::uint64_t step = current_step();
  pause_at_ = is_paused_ ? std::max(pause_at_, step) + steps_asked_ : 0;
  steps_asked_ = 0;
  std::optional<std::uint64_t> steps;
  if (is_paused_) {
    steps = pause_at_ - step;
  } else if (speed_) {
    steps = static_cast<std::uint64_t>(std::ceil(*speed_ / most_halts_a_second));
    const std::chrono::duration<double> length{static_cast<double>(*steps) / *speed_};
    next_leg_at_ = std::max(next_leg_at_ + std::chrono::duration_cast<clock::duration>(length),
                            now + std::chrono::duration_cast<clock::duration>(length / 2));
  }
  next_stop_at_ =
      now + (is_paused_ ? clock::duration{}
                        : std::min<clock::duration>(time_for_each_halt * (now - arrived_at_),
                                                    longest_wait / 2));
  legs_since_stop_ = std::min(legs_since_stop_ + 1, 2U);
  phase_ = phase::going;
  changed_.notify_all();
  return {order::go, steps};
}

void desk::note_stock(const json& stock) {
  const std::scoped_lock guard(mutex_);
  known_.update(stock);
  stock_step_ = current_step();
  chronicle_.add(*stock_step_, stock["observations"]);
  is_stock_wanted_ = false;
  const clock::duration cost = clock::now() - stock_begun_at_;
  next_stock_at_ = clock::now() + time_for_each_stock * cost;
  arrived_at_ += cost;  // It has an allowance of its own.
  changed_.notify_all();
}

void desk::reply(answer made) {
  const std::scoped_lock guard(mutex_);
  std::exchange(in_hand_, nullptr)->made = std::move(made);
  changed_.notify_all();
}

void desk::note(const char* key, const json& value) {
  const std::scoped_lock guard(mutex_);
  known_[key] = value;
}

double desk::seconds_at_rest() {
  const std::scoped_lock guard(mutex_);
  return std::chrono::duration<double>{at_rest_}.count();
}

// A stop that comes as one leg ends is felt by the next.
bool desk::may_have_stopped() {
  const std::scoped_lock guard(mutex_);
  return legs_since_stop_ < 2;
}

}  // namespace throng::view
