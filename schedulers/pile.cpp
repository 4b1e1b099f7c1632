#include "throng/schedulers/pile.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace throng::detail {
namespace {

bool fit_together(const parcel& one, const parcel& other) {
  return one.size() + other.size() <= parcel_size;
}

}  // namespace

std::size_t pile::size() const {
  std::size_t total = 0;
  for (const parcel& mail : parcels_) total += mail.size();
  return total;
}

std::size_t pile::make_room_for(const run_header& run) {
  const std::size_t before = loose_bytes_;
  const std::size_t more = sizeof run + run.record_size;
  if (empty() || parcels_.back().is_stowed() || parcels_.back().size() + more > parcel_size) {
    push({0, kind_});
  }
  parcel& last = parcels_.back();
  loose_bytes_ -= last.loose_bytes();
  last.reserve(std::max(last.size() + more, std::min(2 * last.size(), parcel_size)));
  loose_bytes_ += last.loose_bytes();
  return loose_bytes_ - before;
}

void pile::take_all(std::vector<parcel>& taken) {
  std::ranges::move(parcels_, std::back_inserter(taken));
  clear();
}

void pile::take_some(std::size_t budget, std::vector<parcel>& taken) {
  while (budget != 0 && spent_ != parcels_.size()) {
    parcel& first = parcels_[spent_];
    taken.push_back(first.split_front(budget));
    if (!first.empty()) break;
    loose_bytes_ -= std::exchange(first, {}).loose_bytes();
    ++spent_;
  }
  if (spent_ < parcels_.size() - spent_) return;
  parcels_.erase(parcels_.begin(), parcels_.begin() + std::exchange(spent_, 0));
}

void pile::clear() {
  // Room for a parcel from every block would come to blocks squared.
  constexpr std::size_t most_kept = 4;
  parcels_.clear();
  if (parcels_.capacity() > most_kept) parcels_ = std::vector<parcel>{};
  loose_bytes_ = 0;
  spent_ = 0;
}

void pile::stow(const stower& disk) {
  if (loose_bytes_ == 0) return;
  std::vector<parcel> done;
  for (auto next = parcels_.begin(); next != parcels_.end();) {
    parcel piece = std::move(*next++);
    if (!piece.is_stowed()) {
      for (; next != parcels_.end() && !next->is_stowed() && fit_together(piece, *next); ++next) {
        piece.append(std::exchange(*next, {}));
      }
      // Only with those of about its size, so that no byte is written more than a few times.
      for (; !done.empty() && done.back().size() <= 2 * piece.size() &&
             fit_together(done.back(), piece);
           done.pop_back()) {
        done.back().recall();
        done.back().append(piece);
        piece = std::move(done.back());
      }
      piece.stow(disk.write(piece.runs()));
    }
    done.push_back(std::move(piece));
  }
  parcels_ = std::move(done);
  loose_bytes_ = 0;
}

}  // namespace throng::detail
