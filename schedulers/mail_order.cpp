#include "throng/schedulers/mail_order.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "throng/actors/behavior_type.hpp"
#include "throng/actors/random.hpp"

namespace throng::detail {
namespace {

/// The parcels at the front that make one batch. Sorting takes several times their size.
std::size_t batch_length(std::span<const parcel> mail) {
  std::size_t length = 0;
  for (std::size_t bytes = 0; length != mail.size() && bytes < flood_bytes / 2; ++length) {
    bytes += mail[length].size();
  }
  return length;
}

}  // namespace

void mail_order::deliver(std::span<parcel> mail, std::span<const seat_id> fan,
                         const plugger& runtime, const rules& run, sorted_batches::recipient take) {
  if (!run.overflow.is_needed() || batch_length(mail) == mail.size()) {
    arrange(mail, fan, runtime, run.rank);
    for (const entry& one : entries_) take(runs_[one.run], one.record, one.receiver);
    return;
  }
  sorted_batches sorted;
  while (!mail.empty()) {
    std::vector<parcel> batch;
    for (const parcel& each : mail.first(batch_length(mail))) batch.push_back(each.copy_for(0));
    mail = mail.subspan(batch.size());
    arrange(batch, fan, runtime, run.rank);
    for (const entry& one : entries_) {
      sorted.add(one.rank, runs_[one.run], one.record, one.receiver);
    }
    sorted.end_batch(run.overflow);
  }
  sorted.merge(take);
}

void mail_order::arrange(std::span<parcel> mail, std::span<const seat_id> fan,
                         const plugger& runtime, const scheduler& rank) {
  runs_.clear();
  entries_.clear();
  // Complemented, to keep these draws apart from the actors' own.
  const std::uint64_t key = mix(~runtime.chance_key);
  for (parcel& each : mail) {
    each.recall();
    each.for_each_run([&](const run_header& run, const std::byte* first) {
      if ((run.flags & broadcast_flag) != 0) return;
      const auto run_index = static_cast<std::uint32_t>(runs_.size());
      runs_.push_back(run);
      for (delivery at = delivery::of(run, first, fan, 0); !at.done(); at.advance()) {
        mail_route route{sender_of(run, at.next), runtime.actor_in(at.receiver()), runtime.step};
        route.chance = combine(combine(key, route.sender.bits), route.receiver.bits);
        entries_.push_back({rank(route), at.next, run_index, at.receiver(), entries_.size()});
      }
    });
  }

  group_by_slot();
  for (auto first = entries_.begin(); first != entries_.end();) {
    const auto last = std::find_if(first, entries_.end(), [first](const entry& other) {
      return slot_of(other.receiver) != slot_of(first->receiver);
    });
    std::sort(first, last, [](const entry& a, const entry& b) {
      return std::tie(a.rank, a.arrival) < std::tie(b.rank, b.arrival);
    });
    first = last;
  }
}

// A radix sort, since most actors get a few messages and comparing them all would cost far more.
void mail_order::group_by_slot() {
  spare_.resize(entries_.size());
  for (const unsigned shift : {0U, 8U}) {
    const auto digit = [shift](const entry& one) { return slot_of(one.receiver) >> shift & 0xff; };
    std::array<std::size_t, 256> starts{};
    for (const entry& one : entries_) ++starts[digit(one)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const entry& one : entries_) spare_[starts[digit(one)]++] = one;
    entries_.swap(spare_);
  }
}

}  // namespace throng::detail
