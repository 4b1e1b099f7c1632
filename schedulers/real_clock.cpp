#include "throng/schedulers/real_clock.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail {
namespace {

/// Keeps a far timeout from overflowing the clock's nanoseconds.
constexpr tick longest_sleep = wall_ticks{std::chrono::hours{24}}.count();

}  // namespace

real_clock::real_clock(const rules& run, stage& blocks, workers& staff)
    : rules_(run), stage_(blocks), staff_(staff), turns_(run) {}

void real_clock::run(std::optional<std::uint64_t> last) {
  std::unique_lock lock{mutex_};
  end_ = last ? rules_.ticks(*last) : end_of_time;
  if (end_ < paused_at_) return;
  origin_ = wall_clock::now() - wall_ticks{paused_at_};
  closing_ = false;
  try {
    while (!error_ && !std::exchange(stop_requested_, false)) {
      const tick now = read();
      queue_due();
      if (now == end_ || (running_ == 0 && stage_.next_wake() == never)) break;
      alarm_ = std::min({stage_.next_wake(), end_, now + longest_sleep});
      changed_.wait_until(lock, *origin_ + wall_ticks{alarm_});
    }
  } catch (...) {
    error_ = std::current_exception();
  }
  closing_ = true;
  changed_.wait(lock, [this] { return running_ == 0; });
  paused_at_ = read();
  origin_.reset();
  if (error_) std::rethrow_exception(error_);
}

void real_clock::stop() {
  const std::scoped_lock lock{mutex_};
  stop_requested_ = true;
  changed_.notify_one();
}

std::uint64_t real_clock::step() const {
  const std::scoped_lock lock{mutex_};
  return read() / rules_.ticks_per_step;
}

tick real_clock::read() const {
  return origin_ ? std::min(ticks_since(*origin_), end_) : paused_at_;
}

/// Queues every block that is due but `held`, which the calling thread has just run and may keep.
/// Returns whether that one is due.
bool real_clock::queue_due(const resident* held) {
  bool held_is_due = false;
  for (const tick now = read(); stage_.next_wake() <= now;) {
    resident& block = stage_.take_next();
    if (&block == held) {
      held_is_due = true;
    } else {
      queue(block);
    }
  }
  return held_is_due;
}

void real_clock::queue(resident& block) {
  if (!block.runner) block.runner = staff_.hire();
  block.runner->post([this, &block] { take_turns(block); });
  block.running = true;
  ++running_;
}

void real_clock::take_turns(resident& block) {
  std::unique_lock lock{mutex_};
  for (bool again = !error_; again;) {
    const moment when{.now = read(), .phase = ++turns_taken_, .origin = origin_};
    lock.unlock();
    turns_.run(block, when);
    lock.lock();
    try {
      again = finish_turn(block);
    } catch (...) {
      if (!error_) error_ = std::current_exception();
      again = false;
    }
  }
  if (--running_ == 0 || error_ || stage_.next_wake() < alarm_) changed_.notify_one();
}

/// Returns whether the block should go straight on, on this thread.
bool real_clock::finish_turn(resident& block) {
  const tick now = read();
  block.running = false;
  for (parcel& mail : block.arrivals) block.state.mail.post(std::move(mail));
  block.arrivals.clear();
  stage_.exchange(block.report, now);
  stage_.wake_by(block, block.state.next_turn(now));
  const bool stays = stage_.tidy(block);
  if (closing_ || error_ || !queue_due(stays ? &block : nullptr)) return false;

  // Queueing costs microseconds, and is only fair when others are waiting for a thread.
  if (!block.state.identity.active && running_ > rules_.options.threads) {
    queue(block);
    return false;
  }
  if (stage_.next_wake() < alarm_) changed_.notify_one();
  block.running = true;
  return true;
}

}  // namespace throng::detail
