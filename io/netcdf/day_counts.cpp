#include "throng/io/netcdf/day_counts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "throng/io/netcdf/series_reader.hpp"
#include "throng/support/errors.hpp"
#include "throng/worlds/vectorized.hpp"

namespace throng {
namespace {

constexpr int most_years = 100'000;

template <class T>
void tally_days(const T* __restrict stored, std::size_t length, const detail::validity<T> valid,
                const detail::typed_range<T> wanted, std::uint16_t* __restrict valid_days,
                std::uint16_t* __restrict wanted_days) {
  for (std::size_t nth = 0; nth != length; ++nth) {
    const bool is_valid = valid.holds(stored[nth]);
    valid_days[nth] += is_valid;
    wanted_days[nth] += static_cast<std::uint16_t>(is_valid & wanted.holds(stored[nth]));
  }
}

/// Calls `visit(cell, length)` for the stretches that make up a piece's first day, with the cell
/// that each has in the first year of the box. They are short, so that their tallies stay in the
/// first-level cache from one day to the next.
void for_each_short_stretch(detail::array_box piece, const detail::array_box& box,
                            std::size_t time_axis, const auto& visit) {
  constexpr std::size_t most = 2048;
  piece.low[time_axis] = box.low[time_axis];
  piece.high[time_axis] = box.low[time_axis] + 1;
  detail::for_each_stretch(piece, box, time_axis, [&](const auto& at, std::size_t length) {
    for (std::size_t done = 0; done < length; done += most) {
      visit(box.cell_of(at) + done, std::min(most, length - done));
    }
  });
}

}  // namespace

days_at_or_above::days_at_or_above(const netcdf_array& daily, double threshold, double least_share)
    : units_(daily.units()), threshold_(threshold), least_share_(least_share) {
  series_ = daily.series_;
  reader_ = daily.reader_;
  find_years(daily.dates());
  netcdf_grid yearly = daily.grid();
  yearly.axes.back() = {"year", {}, {{"long_name", "calendar year"}}};
  for (int year = first_year_; year <= last_year(); ++year) {
    yearly.axes.back().coordinates.push_back(year);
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
  const detail::cf_calendar& calendar = parts.front().clock->calendar();
  const auto is_next_day = [&](const calendar_date& one, const calendar_date& next) {
    return calendar.day_number(one) + 1 == calendar.day_number(next);
  };
  if (std::ranges::adjacent_find(dates, is_next_day) == dates.end()) {
    refuse(0, "needs one value for each day, but has no two days in a row");
  }
  first_year_ = dates.front().year;
  if (dates.back().year - first_year_ >= most_years) {
    refuse(std::ssize(dates) - 1, fmt::format("spans more than {} years", most_years));
  }
  for (int year = first_year_; year <= dates.back().year; ++year) {
    const auto days = std::ranges::equal_range(dates, year, {}, &calendar_date::year);
    years_.push_back({static_cast<std::int32_t>(days.begin() - dates.begin()),
                      static_cast<std::int32_t>(days.end() - dates.begin())});
    most_days_ = std::max(most_days_, years_.back().length());
  }
}

bool days_at_or_above::covers(int year) const {
  if (year < first_year_ || year > last_year()) return false;
  const int days = years_[static_cast<std::size_t>(year - first_year_)].length();
  return days != 0 && days + most_absent_days >= most_days_;
}

detail::coordinates days_at_or_above::grain() const {
  const std::size_t last = grid_->axes.size() - 1;
  detail::coordinates sides = series_->grain();
  // A chunk of ten years takes ten, whichever of them have leap days.
  const double years = std::ceil(sides[last] / (most_days_ + 1.0));
  sides[last] = static_cast<std::int32_t>(std::min(years, static_cast<double>(years_.size())));
  return sides;
}

void days_at_or_above::read_into(std::span<double> counts, const detail::array_box& box) const {
  const std::size_t last = grid_->axes.size() - 1;
  const auto year_at = [this](std::int32_t nth) { return years_[static_cast<std::size_t>(nth)]; };
  detail::array_box days = box;
  days.low[last] = year_at(box.low[last]).first_day;
  days.high[last] = year_at(box.high[last] - 1).end_day;

  std::vector<std::uint16_t> valid_days(counts.size());
  std::vector<std::uint16_t> wanted_days(counts.size());
  const auto take = [&]<class T>(const detail::stored_piece& piece, T) {
    auto* stored = static_cast<T*>(piece.values);
    const detail::encoding& rules = piece.part.stored.rules;
    const detail::validity<T> valid{rules, {stored, piece.box.cell_count()}};
    const detail::typed_range<T> wanted{
        rules.at_or_above(piece.part.conversion_to(units_).inverse(threshold_))};
    const auto tally = [&](std::size_t cell, std::size_t length) {
      const T* row = std::exchange(stored, stored + length);
      std::int32_t year = box.low[last];
      for (std::int32_t day = piece.box.low[last]; day != piece.box.high[last]; ++day) {
        for (; day >= year_at(year).end_day; ++year) cell += box.strides[last];
        const auto days_in = static_cast<std::size_t>(day - piece.box.low[last]);
        tally_days(row + days_in * piece.box.strides[last], length, valid, wanted,
                   &valid_days[cell], &wanted_days[cell]);
      }
    };
    detail::vectorized([&] { for_each_short_stretch(piece.box, box, last, tally); });
  };
  reader_->read(*series_, days, [&](const detail::stored_piece& piece) {
    std::visit([&](auto zero) { take(piece, zero); }, piece.part.stored.rules.type);
  });

  std::size_t cell = 0;
  for (std::int32_t year = box.low[last]; year != box.high[last]; ++year) {
    const double least = covers(first_year_ + year)
                             ? std::max(1.0, least_share_ * year_at(year).length())
                             : std::numeric_limits<double>::infinity();
    for (const std::size_t end = cell + box.strides[last]; cell != end; ++cell) {
      counts[cell] = valid_days[cell] >= least ? wanted_days[cell] : std::nan("");
    }
  }
}

}  // namespace throng
