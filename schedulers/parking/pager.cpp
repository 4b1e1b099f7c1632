#include "throng/schedulers/parking/pager.hpp"

#include <algorithm>
#include <vector>

#include "throng/schedulers/parking/porter.hpp"

// Holding blocks, and making room for them. The books are kept in pager_books.cpp, and the
// caps judged in pager_limits.cpp.
namespace throng::detail {
namespace {

void dequeue(resident& block) {
  berth& kept = block.parking;
  if (kept.queue != nullptr) std::exchange(kept.queue, nullptr)->erase(kept.place);
}

/// Counts a thread as busy, and lets others at the books, for the length of a scope.
class errand_out {
public:
  errand_out(std::unique_lock<std::mutex>& books, unsigned& busy, std::condition_variable& room,
             bool counts)
      : books_(books), busy_(busy), room_(room), counts_(counts ? 1 : 0) {
    busy_ += counts_;
    books_.unlock();
  }
  errand_out(const errand_out&) = delete;
  errand_out& operator=(const errand_out&) = delete;
  ~errand_out() {
    books_.lock();
    busy_ -= counts_;
    room_.notify_all();
  }

private:
  std::unique_lock<std::mutex>& books_;
  unsigned& busy_;
  std::condition_variable& room_;
  unsigned counts_;
};

}  // namespace

pager::pager(const rules& run, gauges& meters) : rules_(run), meters_(meters) {}

pager::~pager() = default;

void pager::hold(resident& block, access use, function_ref<void()> work) {
  is_on() ? hold(block, use, work, false, {}) : work();
}

void pager::hold_each(crew& threads, std::span<resident* const> blocks, access use,
                      function_ref<void(resident&, unsigned)> work, shortcut instead) {
  if (!is_on()) {
    return threads.for_each(blocks.size(),
                            [&](std::size_t nth, unsigned member) { work(*blocks[nth], member); });
  }
  std::vector<resident*> awake;
  std::vector<resident*> parked;
  for (resident* block : blocks) (block->state.away ? parked : awake).push_back(block);
  for (const std::vector<resident*>* some : {&awake, &parked}) {
    if (some->empty()) continue;
    threads.for_each(some->size(), [&](std::size_t nth, unsigned member) {
      if (some == &parked && !instead) read_ahead(parked, nth);
      resident& block = *(*some)[nth];
      hold(block, use, [&] { work(block, member); }, true, instead);
    });
  }
}

void pager::hold(resident& block, access use, function_ref<void()> work, bool on_crew,
                 shortcut instead) {
  berth& kept = block.parking;
  lock books{mutex_};
  room_.wait(books, [&] { return !kept.is_in_transit; });
  dequeue(block);
  ++kept.holders;
  try {
    const bool is_spared = block.state.away && instead && takes_shortcut(books, block, *instead);
    if (!is_spared) work_on(books, block, use, work, on_crew);
  } catch (...) {
    let_go(block);
    throw;
  }
  if (!let_go(block)) return;
  // An active block's thread runs beside the one that drives the stage, so it touches no other.
  if (!block.state.identity.active) make_room(books, 0, 0, false);
}

void pager::work_on(lock& books, resident& block, access use, function_ref<void()> work,
                    bool on_crew) {
  berth& kept = block.parking;
  if (block.state.away) {
    make_room(books, kept.parked, kept.bytes_awake, on_crew);
    book(block, kept.parked, 0, kept.bytes_awake);
    note_peak();
  }
  const errand_out scope{books, busy_, room_, on_crew};
  if (block.state.away) porter_->wake(block);
  if (use == access::write) {
    kept.image = {};
    kept.foreseen.reset();
  }
  work();
}

bool pager::takes_shortcut(lock& books, resident& block, function_ref<bool(resident&)> instead) {
  const errand_out scope{books, busy_, room_, true};
  return instead(block);
}

/// Returns whether nobody holds it now.
bool pager::let_go(resident& block) {
  if (--block.parking.holders != 0) return false;
  measure(block);
  enqueue(block);
  return true;
}

// A thread goes through its share in either direction, so both are served.
void pager::read_ahead(std::span<resident* const> parked, std::size_t nth) {
  constexpr std::size_t lead = 4;
  for (const std::size_t other : {nth + lead, nth - lead}) {
    if (other >= parked.size()) continue;
    lock books{mutex_};
    berth& kept = parked[other]->parking;
    if (kept.holders != 0 || kept.is_in_transit || !parked[other]->state.away) continue;
    const stowed image = kept.image;
    books.unlock();
    image.whole->read_ahead();
  }
}

void pager::make_room(lock& books, std::uint64_t actors, std::uint64_t bytes, bool may_wait) {
  for (;;) {
    const bool is_short = lacks_memory(bytes);
    if (!is_short && (max_live_ == 0 || live_ + actors <= max_live_)) return;
    if (!awake_.empty()) {
      put_away(books, *awake_.front());
    } else if (is_short && !cluttered_.empty()) {
      put_away(books, *cluttered_.front());
    } else if (may_wait && busy_ != 0) {
      room_.wait(books);
    } else {
      return;
    }
  }
}

void pager::put_away(lock& books, resident& block) {
  // Less mail than this stays in memory for as long as anything else can go.
  constexpr std::uint64_t much_mail = std::uint64_t{32} << 10;
  constexpr std::uint64_t usual_attic = std::uint64_t{256} << 20;
  dequeue(block);
  block.parking.is_in_transit = true;
  try {
    const errand_out scope{books, busy_, room_, true};
    const bool was_parked = block.state.away.has_value();
    if (!was_parked) porter_->park(block, max_memory_ != 0 ? max_memory_ / 4 : usual_attic);
    if (was_parked || porter::loose_bytes(block) >= much_mail) porter_->stow_mail(block);
  } catch (...) {
    block.parking.is_in_transit = false;
    throw;
  }
  block.parking.is_in_transit = false;
  measure(block);
  enqueue(block);
}

void pager::forget(resident& block) {
  dequeue(block);
  book(block, 0, 0, 0);
}

}  // namespace throng::detail
