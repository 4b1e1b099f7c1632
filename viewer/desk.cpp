#include "throng/viewer/desk.hpp"

#include <algorithm>
#include <utility>

#include "throng/viewer/json/state_json.hpp"

namespace throng::view {

json desk::status() {
  const std::scoped_lock guard(mutex_);
  is_stock_wanted_ = true;
  if (allowance_.allows_stop() && allowance_.allows_stock()) stop_leg();
  const char* const resting = phase_ == phase::halted && !wants_to_go() ? "paused" : "running";
  const char* const state = is_building()               ? "building"
                            : phase_ >= phase::finished ? "finished"
                                                        : resting;
  const std::optional<double> speed = pace_.speed();
  json all{{"model", model_},
           {"run", runs_},
           {"state", state},
           {"step", json_of(current_step())},
           {"speed", speed ? json(*speed) : json()}};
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
  return phase_ < phase::finished && !pace_.is_paused();
}

answer desk::ask(const json& asked) {
  std::unique_lock lock(mutex_);
  const question_queue::ticket ours = questions_.add(text_of(asked));
  try {
    wait_until(lock, [&] { return static_cast<bool>(ours->made); }, false);
  } catch (const rejection&) {
    questions_.withdraw(ours);
    throw;
  }
  return ours->made;
}

void desk::pause() { step(0); }

void desk::resume() {
  const std::scoped_lock guard(mutex_);
  pace_.resume();
  changed_.notify_all();
}

void desk::step(std::uint64_t count) {
  std::unique_lock lock(mutex_);
  pace_.step(count);
  wait_until(
      lock,
      [this] {
        const bool is_still =
            phase_ >= phase::finished || (phase_ == phase::halted && !wants_to_go());
        return !pace_.is_paused() || phase_ == phase::closed ||
               (is_still && stock_step_ == current_step());
      },
      true);
}

void desk::limit_speed(std::optional<double> steps_per_second) {
  const std::scoped_lock guard(mutex_);
  pace_.limit_speed(steps_per_second);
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
  changed_.wait_for(lock, allowance::longest_wait,
                    [this] { return phase_ == phase::closed || (!is_building() && stock_step_); });
}

/// An urgent wait stops the run once, at once. Any other stops it whenever that is allowed.
void desk::wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_done,
                      bool is_urgent) {
  const clock::time_point deadline = clock::now() + allowance::longest_wait;
  if (is_urgent) stop_leg();
  changed_.notify_all();
  while (!is_done()) {
    if (phase_ == phase::closed) throw rejection(rejection::conflict, "the run has ended");
    const clock::time_point now = clock::now();
    if (now >= deadline)
      throw rejection(rejection::unavailable, "the run is still busy with a step");
    const clock::time_point next_stop = allowance_.next_stop_at();
    if (!is_urgent && now >= next_stop) stop_leg();
    changed_.wait_until(lock, now < next_stop ? std::min(next_stop, deadline) : deadline);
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

void desk::begin_run(simulation& run, const json& facts) {
  const std::scoped_lock guard(mutex_);
  run_ = &run;
  ++runs_;
  known_.update(facts);
  chronicle_ = {};
  stock_step_.reset();
  at_rest_ = {};
}

void desk::begin_building() {
  const std::scoped_lock guard(mutex_);
  building_since_ = clock::now();
}

void desk::give_up_building() {
  const std::scoped_lock guard(mutex_);
  count_as_rest(clock::now() - std::exchange(building_since_, {}).value());
  changed_.notify_all();
}

void desk::end_run() {
  const std::scoped_lock guard(mutex_);
  run_ = nullptr;
  building_since_.reset();
  if (is_quitting_) return;
  if (phase_ == phase::finished) pace_.step(0);
  pace_.start_over();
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
  allowance_.arrive();
  questions_.owe_all();
  changed_.notify_all();
}

bool desk::is_stock_due() const {
  if (stock_step_ == current_step()) return false;
  if (!stock_step_ || phase_ == phase::finished || !pace_.is_full_speed()) return true;
  return is_stock_wanted_ && allowance_.allows_stock();
}

bool desk::is_leg_due() const {
  return phase_ != phase::finished && wants_to_go() && clock::now() >= pace_.next_leg_at();
}

void desk::count_as_rest(clock::duration time) {
  at_rest_ += time;
  allowance_.excuse(time);
}

order desk::next_order(const std::stop_token& halt) {
  // So that other spaces, which wait for orders, can pass on a signal.
  constexpr std::chrono::milliseconds longest_rest{100};
  std::unique_lock lock(mutex_);
  const clock::time_point start = clock::now();
  clock::time_point woken_by = start + longest_rest;
  if (phase_ != phase::finished && wants_to_go())
    woken_by = std::min(woken_by, pace_.next_leg_at());
  changed_.wait_until(lock, halt, woken_by, [this] {
    return is_stock_due() || !questions_.is_empty() || is_quitting_ || is_leg_due();
  });
  count_as_rest(clock::now() - start);

  if (halt.stop_requested()) return {order::halt};
  if (is_stock_due()) {
    allowance_.begin_stock();
    return {order::take_stock};
  }
  if (questions_.is_any_owed() || (!questions_.is_empty() && !is_leg_due()))
    return {.kind = order::answer_question, .question = questions_.take()};
  if (is_quitting_) return {order::leave};
  if (is_leg_due()) return departure();
  return {order::wait};
}

order desk::departure() {
  allowance_.depart(pace_.is_paused());
  legs_since_stop_ = std::min(legs_since_stop_ + 1, 2U);
  phase_ = phase::going;
  changed_.notify_all();
  return {order::go, pace_.begin_leg(current_step())};
}

void desk::note_stock(const json& stock) {
  const std::scoped_lock guard(mutex_);
  known_.update(stock);
  stock_step_ = current_step();
  chronicle_.add(*stock_step_, stock["observations"]);
  is_stock_wanted_ = false;
  allowance_.end_stock();
  changed_.notify_all();
}

void desk::reply(answer made) {
  const std::scoped_lock guard(mutex_);
  questions_.reply(std::move(made));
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
