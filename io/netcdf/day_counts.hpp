#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "throng/io/netcdf/array.hpp"

namespace throng {

/// For each cell and calendar year of a daily array, the days on which it is at or above a
/// threshold. The last axis has every year from the first to the last.
class days_at_or_above final : public lazy_array {
public:
  /// A year may have so many days fewer than the fullest. With more, all its counts are missing.
  static constexpr int most_absent_days = 5;

  /// A cell's count is missing too unless it has a value on some day of the year, and on
  /// `least_share` of them. Throws `input_error` if the array is not daily.
  days_at_or_above(const netcdf_array& daily, double threshold, double least_share = 0);

  int first_year() const { return first_year_; }
  int last_year() const { return first_year_ + static_cast<int>(years_.size()) - 1; }
  /// Whether the files have that year's days.
  bool covers(int year) const;

  detail::coordinates grain() const override;
  void read_into(std::span<double> counts, const detail::array_box& box) const override;

private:
  struct year_of_days {
    std::int32_t first_day = 0;
    std::int32_t end_day = 0;

    int length() const { return end_day - first_day; }
  };

  void find_years(const std::vector<calendar_date>& dates);

  std::string units_;
  double threshold_;
  double least_share_;
  int first_year_ = 0;
  int most_days_ = 0;
  std::vector<year_of_days> years_;
};

}  // namespace throng
