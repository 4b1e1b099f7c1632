#include "throng/schedulers/mail_order.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <tuple>

#include "throng/actors/behavior_type.hpp"
#include "throng/actors/random.hpp"

namespace throng::detail {
namespace {

/// Each takes about 130 bytes to sort, however small its message.
constexpr std::size_t entries_per_batch = std::size_t{1} << 15;

}  // namespace

void mail_order::deliver(std::span<const parcel> mail, std::span<const seat_id> fan,
                         const plugger& runtime, const roster& actors, const rules& run,
                         sorted_batches::recipient take) {
  runs_.clear();
  entries_.clear();
  // Complemented, to keep these draws apart from the actors' own.
  const std::uint64_t key = mix(~runtime.chance_key);
  const bool is_capped = run.overflow.is_needed();
  std::optional<sorted_batches> sorted;
  const auto end_batch = [&] { add_batch_to(sorted ? *sorted : sorted.emplace(), run.overflow); };
  const auto add_run = [&](delivery& at) {
    const run_header& header = at.run;
    if ((header.flags & broadcast_flag) != 0) return;
    runs_.push_back(header);
    for (; !at.done(); at.advance()) {
      if (is_capped && entries_.size() == entries_per_batch) {
        end_batch();
        runs_.push_back(header);
      }
      mail_route route{sender_of(header, at.next), runtime.actor_in(at.receiver()), runtime.step};
      route.chance = combine(combine(key, route.sender.bits), route.receiver.bits);
      entries_.push_back({run.rank(route), at.next, static_cast<std::uint32_t>(runs_.size() - 1),
                          at.receiver(), actors.slot_of(at.receiver()),
                          static_cast<std::uint32_t>(entries_.size())});
    }
  };

  // Stowed parcels stay so, and are in memory only while their batch is.
  std::vector<parcel> fetched;
  std::size_t fetched_bytes = 0;
  for (const parcel& each : mail) {
    if (is_capped && fetched_bytes > flood_bytes / 2) {
      end_batch();
      fetched.clear();
      fetched_bytes = 0;
    }
    if (each.is_stowed()) fetched_bytes += fetched.emplace_back(each.copy_for(0)).size();
    const parcel& loose = each.is_stowed() ? fetched.back() : each;
    for (delivery at = delivery::before(loose.runs(), fan, 0); at.open_run();) add_run(at);
  }
  if (sorted) {
    end_batch();
    return sorted->merge(take);
  }
  arrange();
  for (const entry& one : entries_) take(runs_[one.run], one.record, one.receiver);
}

void mail_order::add_batch_to(sorted_batches& sorted, const stower& disk) {
  arrange();
  for (const entry& one : entries_) {
    sorted.add({runs_[one.run], one.rank, one.receiver, one.slot}, one.record);
  }
  sorted.end_batch(disk);
  runs_.clear();
  entries_.clear();
}

void mail_order::arrange() {
  group_by_slot();
  for (auto first = entries_.begin(); first != entries_.end();) {
    const auto last = std::find_if(
        first, entries_.end(), [first](const entry& other) { return other.slot != first->slot; });
    std::sort(first, last, [](const entry& a, const entry& b) {
      return std::tie(a.rank, a.arrival) < std::tie(b.rank, b.arrival);
    });
    first = last;
  }
}

// A radix sort, since most actors get a few messages and comparing them all would cost far more.
void mail_order::group_by_slot() {
  spare_.resize(entries_.size());
  std::uint64_t bits = 0;
  for (const entry& one : entries_) bits |= one.slot;
  for (unsigned shift = 0; bits >> shift != 0; shift += 8) {
    const auto digit = [shift](const entry& one) { return one.slot >> shift & 0xff; };
    std::array<std::size_t, 256> starts{};
    for (const entry& one : entries_) ++starts[digit(one)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
    for (const entry& one : entries_) spare_[starts[digit(one)]++] = one;
    entries_.swap(spare_);
  }
}

}  // namespace throng::detail
