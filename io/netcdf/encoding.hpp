#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "throng/io/netcdf/dataset.hpp"
#include "throng/io/netcdf/units.hpp"

namespace throng::detail {

/// Holds a zero of the type in which a variable is read. Integers of 64 bits are read as doubles.
using stored_type = std::variant<std::int8_t, std::uint8_t, std::int16_t, std::uint16_t,
                                 std::int32_t, std::uint32_t, float, double>;

/// Stored values, both ends included.
struct stored_range {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

/// What a variable's stored values mean.
struct encoding {
  /// Refuses attributes that make no sense.
  encoding(const dataset& file, const file_variable& of);

  /// Those that stand for `value` or more. That includes the one that `value` would be stored as,
  /// were it not for rounding: the float 18.3 is a little less than the double.
  stored_range at_or_above(double value) const;

  stored_type type;
  linear_map unpack;
  /// How exactly `unpack` is known, as a share.
  double precision = 1e-13;
  stored_range valid;
  /// Each stands for a missing value.
  std::vector<double> marks;
};

/// The whole of a small variable, such as coordinates, unpacked. Given a `fill`, that replaces the
/// values that are marked as missing.
std::vector<double> read_unpacked(const dataset& file, file_variable from,
                                  std::optional<double> fill = {});

/// A range in the stored type, where a vector holds the most values. NaN and infinity are in none.
template <class T>
class typed_range {
public:
  explicit typed_range(stored_range range) {
    if constexpr (std::is_integral_v<T>) range = {std::ceil(range.low), std::floor(range.high)};
    range.low = std::max<double>(range.low, std::numeric_limits<T>::lowest());
    range.high = std::min<double>(range.high, std::numeric_limits<T>::max());
    if (!(range.low <= range.high)) return;
    low_ = static_cast<T>(range.low);
    high_ = static_cast<T>(range.high);
  }

  bool holds(T value) const { return (value >= low_) & (value <= high_); }
  bool is_empty() const { return low_ > high_; }

private:
  T low_ = 1;
  T high_ = 0;
};

/// Tells valid values from missing ones without a branch.
template <class T>
class validity {
public:
  /// It keeps one mark, so in `values` it replaces any others by that.
  validity(const encoding& rules, std::span<T> values) : range_(rules.valid) {
    for (const double each : rules.marks) {
      if (typed_range<T>{{each, each}}.is_empty()) continue;
      const auto mark = static_cast<T>(each);
      if (std::exchange(has_no_mark_, false)) mark_ = mark;
      if (mark == mark_) continue;
      for (T& value : values) value = value == mark ? mark_ : value;
    }
  }

  bool holds(T value) const {
    return range_.holds(value) & ((value != mark_) | (std::is_integral_v<T> && has_no_mark_));
  }

private:
  typed_range<T> range_;
  /// No real equals NaN.
  T mark_ = std::numeric_limits<T>::quiet_NaN();
  bool has_no_mark_ = true;
};

}  // namespace throng::detail
