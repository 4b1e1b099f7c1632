#include "throng/schedulers/crew.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace throng::detail {
namespace {

using std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto worth_sharing = 30us;
/// Steps follow each other faster than a sleeping thread wakes, so threads wait this long awake.
constexpr auto patience = 200us;

bool spin_until(const auto& done) {
  for (const auto limit = steady_clock::now() + patience; !done(); std::this_thread::yield()) {
    if (steady_clock::now() > limit) return false;
  }
  return true;
}

}  // namespace

/// A helper that comes late finds no index left, and so never touches `body`.
struct crew::job {
  job(std::size_t tasks, const task& work) : count(tasks), body(work), unfinished(tasks) {}

  bool do_one(unsigned member) {
    const std::size_t index = next++;
    if (index >= count) return false;
    try {
      if (!failed) body(index, member);
    } catch (...) {
      if (!failed.exchange(true)) error = std::current_exception();
    }
    if (--unfinished == 0) unfinished.notify_one();
    return true;
  }

  const std::size_t count;
  const task& body;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> unfinished;
  std::atomic<bool> failed = false;
  std::exception_ptr error;
};

/// Where helpers look for the latest job.
struct crew::board {
  explicit board(unsigned size) : awake(size) {}

  void help(unsigned member) {
    std::uint64_t seen = 0;
    const auto has_news = [&] { return edition != seen; };
    do {
      do {
        std::unique_lock lock{mutex};
        seen = edition;
        const auto work = latest;
        lock.unlock();
        while (work->do_one(member)) {
        }
      } while (spin_until(has_news));
      awake[member] = false;
      // A job put up just now has woken nobody.
    } while (has_news() && !awake[member].exchange(true));
  }

  std::mutex mutex;
  std::shared_ptr<job> latest;
  std::atomic<std::uint64_t> edition = 0;
  std::vector<std::atomic<bool>> awake;
};

crew::crew(workers& staff, unsigned size)
    : staff_(staff), size_(size), board_(std::make_shared<board>(size)) {}

crew::~crew() = default;

void crew::for_each(std::size_t count, const task& body) {
  if (count < 2 || size_ < 2) {
    for (std::size_t index = 0; index < count; ++index) body(index, 0);
    return;
  }
  const auto work = std::make_shared<job>(count, body);
  const auto start = steady_clock::now();
  const auto is_long = [&] { return steady_clock::now() - start > worth_sharing; };
  if (!last_was_long_) {
    while (work->do_one(0) && !is_long()) {
    }
  }
  if (work->next + 1 < count) rally(work);
  while (work->do_one(0)) {
  }
  if (!spin_until([&] { return work->unfinished == 0; })) {
    while (const std::size_t left = work->unfinished) work->unfinished.wait(left);
  }
  last_was_long_ = is_long();
  if (work->error) std::rethrow_exception(std::exchange(work->error, nullptr));
}

void crew::rally(const std::shared_ptr<job>& work) {
  const std::size_t wanted = std::min<std::size_t>(size_, work->count) - 1;
  while (helpers_.size() < wanted) helpers_.push_back(staff_.hire());
  {
    const std::scoped_lock lock{board_->mutex};
    board_->latest = work;
    ++board_->edition;
  }
  for (unsigned member = 1; member <= wanted; ++member) {
    if (board_->awake[member].exchange(true)) continue;
    helpers_[member - 1]->post([shared = board_, member] { shared->help(member); });
  }
}

}  // namespace throng::detail
