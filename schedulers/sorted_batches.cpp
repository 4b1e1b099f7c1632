#include "throng/schedulers/sorted_batches.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

namespace throng::detail {
namespace {

/// Reads one batch through a small window.
class batch_reader {
public:
  batch_reader(stowed batch, std::size_t window) : unread_(std::move(batch)), window_(window) {}

  /// Moves to the next record, and returns whether there is one.
  bool advance() {
    if (next_ == bytes_.size() && unread_.size == 0) return false;
    label = load_bytes<ranked_label>(take(sizeof label));
    record = take(label.run.record_size);
    return true;
  }

  ranked_label label = {};
  const std::byte* record = nullptr;

private:
  const std::byte* take(std::size_t count) {
    if (const std::size_t left = bytes_.size() - next_; left < count) {
      const std::size_t more = std::min(std::max(window_, count), unread_.size);
      byte_buffer refilled;
      refilled.reserve(left + more);
      refilled.put(bytes_.data() + std::exchange(next_, 0), left);
      unread_.part(0, more).append_to(refilled);
      unread_ = unread_.part(more, unread_.size - more);
      bytes_ = std::move(refilled);
    }
    return bytes_.data() + std::exchange(next_, next_ + count);
  }

  stowed unread_;
  std::size_t window_;
  byte_buffer bytes_;
  std::size_t next_ = 0;
};

}  // namespace

void sorted_batches::add(const ranked_label& label, const std::byte* record) {
  open_.put(&label, sizeof label);
  open_.put(record, label.run.record_size);
}

void sorted_batches::end_batch(const stower& disk) {
  if (open_.size() != 0) batches_.push_back(disk.write(open_.view()));
  open_.clear();
}

void sorted_batches::merge(recipient take) const {
  using turn_key = std::tuple<slot_id, std::uint64_t, std::size_t>;
  std::priority_queue<turn_key, std::vector<turn_key>, std::greater<>> fronts;
  std::vector<batch_reader> readers;
  const auto advance = [&](std::size_t nth) {
    if (!readers[nth].advance()) return;
    const ranked_label& label = readers[nth].label;
    fronts.emplace(label.slot, label.rank, nth);
  };
  for (const stowed& batch : batches_) {
    readers.emplace_back(batch, flood_bytes / batches_.size());
    advance(readers.size() - 1);
  }
  while (!fronts.empty()) {
    const std::size_t nth = std::get<2>(fronts.top());
    fronts.pop();
    const batch_reader& first = readers[nth];
    take(first.label.run, first.record, first.label.receiver);
    advance(nth);
  }
}

}  // namespace throng::detail
