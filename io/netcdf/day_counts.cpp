#include "throng/io/netcdf/day_counts.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "throng/actors/errors.hpp"
#include "throng/io/netcdf/series.hpp"
#include "throng/worlds/vectorized.hpp"

namespace throng {
namespace {

constexpr int most_years = 100'000;

/// Both counts of a cell in one word, so that a day takes one addition.
using day_tally = std::uint32_t;
constexpr day_tally valid_day = 1 << 16;

template <class T>
void tally_days(const T* __restrict stored, std::span<day_tally> tallies,
                const detail::validity<T> valid, const detail::typed_range<T> counted) {
  for (day_tally& tally : tallies) {
    const T value = *stored++;
    tally += -day_tally{valid.holds(value)} & (valid_day | day_tally{counted.holds(value)});
  }
}

}  // namespace

days_at_or_above::days_at_or_above(const netcdf_array& daily, double threshold, double least_share)
    : units_(daily.units()), threshold_(threshold), least_share_(least_share) {
  series_ = daily.series_;
  find_years(daily.dates());
  netcdf_grid yearly = daily.grid();
  yearly.axes.back() = {"year", {}, {{"long_name", "calendar year"}}};
  bool has_whole_year = false;
  for (int year = first_year_; year != first_year_ + std::ssize(years_); ++year) {
    yearly.axes.back().coordinates.push_back(year);
    has_whole_year |= covers(year);
  }
  if (!has_whole_year) {
    throw input_error(
        fmt::format("{}: {} needs a value for each day, but has no whole year of them", yearly.file,
                    yearly.variable));
  }
  grid_ = std::make_shared<const netcdf_grid>(std::move(yearly));
}

void days_at_or_above::find_years(const std::vector<calendar_date>& dates) {
  const std::vector<detail::series_part>& parts = series_->parts();
  const auto refuse = [&](std::ptrdiff_t day, const std::string& cause) {
    const auto part = std::ranges::upper_bound(parts, day, {}, &detail::series_part::first) - 1;
    throw input_error(
        fmt::format("{}: {} {}", part->stored.path, part->stored.variable.name, cause));
  };
  if (const auto twice = std::ranges::adjacent_find(dates); twice != dates.end()) {
    refuse(twice + 1 - dates.begin(),
           "needs one value for each day, but has several for " + to_string(*twice));
  }
  first_year_ = dates.front().year;
  if (dates.back().year - first_year_ >= most_years) {
    refuse(std::ssize(dates) - 1, fmt::format("spans more than {} years", most_years));
  }
  for (int year = first_year_; year <= dates.back().year; ++year) {
    const auto days = std::ranges::equal_range(dates, year, {}, &calendar_date::year);
    years_.push_back({static_cast<std::int32_t>(days.begin() - dates.begin()),
                      static_cast<std::int32_t>(days.end() - dates.begin()),
                      parts.front().clock->calendar().days_in(year)});
  }
}

bool days_at_or_above::covers(int year) const {
  if (year < first_year_ || year - first_year_ >= std::ssize(years_)) return false;
  const year_of_days& days = years_[static_cast<std::size_t>(year - first_year_)];
  return days.end_day - days.first_day + most_absent_days >= days.length;
}

detail::coordinates days_at_or_above::grain() const {
  const std::size_t last = grid_->axes.size() - 1;
  detail::coordinates sides = series_->grain();
  sides[last] = std::min((sides[last] + 359) / 360, static_cast<std::int32_t>(years_.size()));
  return sides;
}

void days_at_or_above::read_into(std::span<double> counts, const detail::array_box& box) const {
  const std::size_t last = grid_->axes.size() - 1;
  const auto year_at = [this](std::int32_t nth) { return years_[static_cast<std::size_t>(nth)]; };
  detail::array_box days = box;
  days.low[last] = year_at(box.low[last]).first_day;
  days.high[last] = year_at(box.high[last] - 1).end_day;

  std::vector<day_tally> tallies(counts.size());
  const auto take = [&]<class T>(const detail::stored_piece& piece, T) {
    auto* stored = static_cast<T*>(piece.values);
    const detail::encoding& rules = piece.part.stored.rules;
    const detail::validity<T> valid{rules, {stored, piece.box.cell_count()}};
    const detail::typed_range<T> counted{
        rules.at_or_above(piece.part.conversion_to(units_).inverse(threshold_))};
    std::int32_t year = box.low[last];
    const auto tally = [&](detail::coordinates at, std::size_t length) {
      while (at[last] >= year_at(year).end_day) ++year;
      at[last] = year;
      tally_days(stored, std::span{tallies}.subspan(box.cell_of(at), length), valid, counted);
      stored += length;
    };
    detail::vectorized([&] { detail::for_each_stretch(piece.box, box, last, tally); });
  };
  series_->read(days, [&](const detail::stored_piece& piece) {
    std::visit([&](auto zero) { take(piece, zero); }, piece.part.stored.rules.type);
  });

  std::size_t cell = 0;
  for (std::int32_t year = box.low[last]; year != box.high[last]; ++year) {
    const double least = covers(first_year_ + year)
                             ? std::max(1.0, least_share_ * year_at(year).length)
                             : std::numeric_limits<double>::infinity();
    for (const std::size_t end = cell + box.strides[last]; cell != end; ++cell) {
      const day_tally valid_days = tallies[cell] / valid_day;
      counts[cell] = valid_days >= least ? tallies[cell] % valid_day
                                         : std::numeric_limits<double>::quiet_NaN();
    }
  }
}

}  // namespace throng
