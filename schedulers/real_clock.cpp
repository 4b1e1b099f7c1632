#include "throng/schedulers/real_clock.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail {
namespace {

/// Keeps a far timeout from overflowing the clock's nanoseconds.
constexpr tick longest_sleep = wall_ticks{std::chrono::hours{24}}.count();

}  // namespace

real_clock::real_clock(const rules& run, stage& blocks, workers& staff, courier& mail)
    : rules_(run), stage_(blocks), staff_(staff), courier_(mail), turns_(run) {}

void real_clock::run(std::optional<std::uint64_t> last) {
  std::unique_lock lock{mutex_};
  const tick asked_end = last ? rules_.ticks(*last) : end_of_time;
  end_ = std::max(asked_end, paused_at_);
  origin_ = wall_clock::now() - wall_ticks{paused_at_};
  closing_ = asked_end < paused_at_;
  try {
    while (!error_) {
      const tick now = read();
      if (courier_.must_stop(std::exchange(stop_requested_, false))) closing_ = true;
      if (!closing_) queue_due();
      if (now == end_) closing_ = true;
      if (is_idle() && courier_.is_over()) break;
      alarm_ = now + longest_sleep;
      if (!closing_) alarm_ = std::min({alarm_, stage_.next_wake(), end_});
      changed_.wait_until(lock, wall_clock::now() + wall_ticks{alarm_ - std::min(alarm_, read())});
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

void real_clock::intervene(const std::function<void(tick)>& change) {
  const std::scoped_lock lock{mutex_};
  try {
    change(read());
    if (!closing_ && !error_) queue_due();
  } catch (...) {
    if (!error_) error_ = std::current_exception();
  }
  changed_.notify_one();
}

void real_clock::pause_at(tick now) {
  const std::scoped_lock lock{mutex_};
  paused_at_ = now;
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
  block.runner->post([this, &block] { take_turns(&block); });
  block.occupied = true;
  ++running_;
}

void real_clock::take_turns(resident* block) {
  std::unique_lock lock{mutex_};
  while (block != nullptr && !error_) {
    const moment when{.now = read(), .phase = ++turns_taken_, .origin = origin_};
    lock.unlock();
    courier_.throttle();
    turns_.run(*block, when);
    lock.lock();
    try {
      block = finish_turn(*block, when.now);
    } catch (...) {
      if (!error_) error_ = std::current_exception();
    }
  }
  if (--running_ == 0 || error_ || stage_.next_wake() < alarm_) changed_.notify_one();
}

/// Returns the block if it should go straight on, on this thread.
resident* real_clock::finish_turn(resident& block, tick began) {
  const tick now = read();
  const block_id id = block.id();
  stage_.meters().compute_nanoseconds.add(nanoseconds_in(wall_ticks{now - began}));
  courier_.conclude(block, now);
  resident* same = stage_.find(id);
  if (closing_ || error_ || !queue_due(same)) return nullptr;

  // Queueing costs microseconds, and is only fair when others are waiting for a thread.
  if (!same->state.identity.active && running_ > rules_.options.threads) {
    queue(*same);
    return nullptr;
  }
  if (stage_.next_wake() < alarm_) changed_.notify_one();
  same->occupied = true;
  return same;
}

}  // namespace throng::detail
