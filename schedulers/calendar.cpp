#include "throng/schedulers/calendar.hpp"

#include <array>
#include <iterator>
#include <utility>

namespace throng::detail {
namespace {

struct open_day {
  tick due = 0;
  parcel* mail = nullptr;
};

void append_dated(pile& to, tick due, run_header run, const std::byte* record,
                  std::size_t& account) {
  byte_buffer dated;
  dated.reserve(run.record_size + sizeof due);
  dated.put(record, run.record_size);
  dated.put(&due, sizeof due);
  run.record_size += std::uint32_t{sizeof due};
  to.append(run, dated.data(), account);
}

}  // namespace

calendar::entry& calendar::page_for(tick due) {
  const auto after = pages_.upper_bound(due);
  if (after != pages_.begin() && due <= std::prev(after)->second.last) return *std::prev(after);
  return *pages_.emplace_hint(after, due, page{due});
}

void calendar::file(const pile& dated, const stower& overflow) {
  // Delays are mostly short, so this spares nearly every search.
  std::array<open_day, 256> recent{};
  std::vector<tick> grown;
  std::size_t most_loose = loose_bytes_ + flood_bytes;
  for (const parcel& mail : dated.parcels()) {
    mail.for_each_run([&](const run_header& run, const std::byte* record) {
      run_header undated = run;
      undated.record_size -= std::uint32_t{sizeof(tick)};
      for (unsigned left = run.count; left != 0; --left, record += run.record_size) {
        const tick due = due_of(run, record);
        open_day& known = recent[due % recent.size()];
        if (known.due == due && known.mail != nullptr && known.mail->has_room_for(undated)) {
          known.mail->append(undated, record);
        } else if (entry& days = page_for(due); is_one_day(days)) {
          known = {due, &days.second.mail.append(undated, record, loose_bytes_)};
        } else {
          days.second.mail.append(run, record, loose_bytes_);
          if (!std::exchange(days.second.has_grown, true)) grown.push_back(days.first);
        }
      }
    });
    for (; !grown.empty(); grown.pop_back()) unbind_if_large(grown.back());
    if (loose_bytes_ <= most_loose || !overflow.is_needed()) continue;
    stow(overflow);
    recent = {};
    most_loose = flood_bytes;
  }
}

// One far day bound to near ones would else draw in all the mail between, which each sorting would
// only bind again.
void calendar::unbind_if_large(tick first) {
  page& bound = pages_.at(first);
  bound.has_grown = false;
  if (bound.mail.size() <= 2 * parcel_size) return;
  const pile mail = std::move(bound.mail);
  pages_.erase(first);
  loose_bytes_ -= mail.loose_bytes();
  file(mail, {});
}

void calendar::add(tick due, const run_header& run, const std::byte* record) {
  entry& days = page_for(due);
  if (!is_one_day(days)) return append_dated(days.second.mail, due, run, record, loose_bytes_);
  days.second.mail.append(run, record, loose_bytes_);
}

void calendar::take_due(tick now, std::vector<parcel>& taken, const stower& overflow) {
  while (first_day() <= now) {
    const bool is_sorted = is_one_day(*pages_.begin());
    pile mail = std::move(pages_.extract(pages_.begin()).mapped().mail);
    loose_bytes_ -= mail.loose_bytes();
    is_sorted ? mail.take_all(taken) : file(mail, overflow);
  }
}

void calendar::for_each_day(function_ref<void(tick, const pile&)> visit,
                            const stower& overflow) const {
  for (const entry& days : pages_) {
    if (is_one_day(days)) {
      visit(days.first, days.second.mail);
    } else {
      calendar sorted;
      sorted.file(days.second.mail, overflow);
      sorted.for_each_day(visit, overflow);
    }
  }
}

void calendar::add_dated(const entry& days, pile& to) {
  std::size_t unused = 0;
  days.second.mail.for_each_record([&](const run_header& run, const std::byte* record) {
    if (is_one_day(days)) return append_dated(to, days.first, run, record, unused);
    to.append(run, record, unused);
  });
}

void calendar::stow(const stower& disk) {
  for (auto first = pages_.begin(); first != pages_.end(); ++first) {
    page& bound = first->second;
    auto end = std::next(first);
    for (std::size_t size = bound.mail.size();
         end != pages_.end() && (size += end->second.mail.size()) <= parcel_size;) {
      ++end;
    }
    if (const auto second = std::next(first); second != end) {
      if (is_one_day(*first)) {
        pile dated{mail_class::delayed};
        add_dated(*first, dated);
        bound.mail = std::move(dated);
      }
      for (auto next = second; next != end; next = pages_.erase(next)) {
        add_dated(*next, bound.mail);
        bound.last = next->second.last;
      }
    }
    bound.mail.stow(disk);
  }
  loose_bytes_ = 0;
}

}  // namespace throng::detail
