#include "throng/io/life/cell_runs.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace throng::detail {
namespace {

void sort_and_merge(std::vector<cell_run>& runs) {
  const auto start = [](const cell_run& run) { return std::pair(run.y, run.begin); };
  if (!std::ranges::is_sorted(runs, {}, start)) std::ranges::sort(runs, {}, start);

  auto last = runs.begin();
  for (const cell_run& run : runs) {
    if (run.y == last->y && run.begin <= last->end) {
      last->end = std::max(last->end, run.end);
    } else {
      *++last = run;
    }
  }
  runs.erase(last + 1, runs.end());
}

}  // namespace

cell_runs::cell_runs(std::vector<cell_run> runs) : runs_(std::move(runs)) {
  if (runs_.empty()) return;
  sort_and_merge(runs_);
  measure();
  index();
}

void cell_runs::measure() {
  corner_ = {runs_.front().begin, runs_.front().y};
  std::int32_t right = corner_.x;
  for (const cell_run& run : runs_) {
    corner_.x = std::min(corner_.x, run.begin);
    right = std::max(right, run.end);
    population_ += static_cast<std::uint64_t>(run.end - run.begin);
  }
  size_ = {right - corner_.x, runs_.back().y - corner_.y + 1};
}

void cell_runs::index() {
  bucket_shift_ = static_cast<unsigned>(std::bit_width(size_.area() / runs_.size()));
  runs_before_bucket_.resize((size_.area() >> bucket_shift_) + 2);
  for (const cell_run& run : runs_) {
    ++runs_before_bucket_[(rank(run.begin, run.y) >> bucket_shift_) + 1];
  }
  std::partial_sum(runs_before_bucket_.begin(), runs_before_bucket_.end(),
                   runs_before_bucket_.begin());
}

std::uint64_t cell_runs::rank(std::int64_t x, std::int64_t y) const {
  return static_cast<std::uint64_t>((y - corner_.y) * size_.width + (x - corner_.x));
}

bool cell_runs::contains(std::int64_t x, std::int64_t y) const {
  if (x < corner_.x || x - corner_.x >= size_.width) return false;
  if (y < corner_.y || y - corner_.y >= size_.height) return false;

  // Only the last run to start at or before the cell can hold it, even from an earlier bucket.
  const std::size_t bucket = rank(x, y) >> bucket_shift_;
  const auto after = std::partition_point(
      runs_.begin() + runs_before_bucket_[bucket], runs_.begin() + runs_before_bucket_[bucket + 1],
      [&](const cell_run& run) { return run.y < y || (run.y == y && run.begin <= x); });
  return after != runs_.begin() && after[-1].y == y && x < after[-1].end;
}

}  // namespace throng::detail
