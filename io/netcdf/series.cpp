#include "throng/io/netcdf/series.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "throng/io/netcdf/encoding.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

[[noreturn]] void refuse_part(const series_part& part, const std::string& cause) {
  throw input_error(fmt::format("{}: {}", part.stored.path, cause));
}

/// Some models stamp a day with its end, so the middle of its bounds is what tells the date.
std::vector<double> times_of(const dataset& file, const file_variable& axis,
                             std::vector<double> times) {
  const file_variable* bounds = file.find(axis.text("bounds"));
  if (bounds == nullptr || bounds->dimensions.size() != 2 || bounds->dimensions[1].length != 2 ||
      bounds->dimensions[0].name != axis.name ||
      (bounds->attributes.contains("units") && bounds->text("units") != axis.text("units"))) {
    return times;
  }
  const std::vector<double> ends = read_unpacked(file, *bounds);
  for (std::size_t nth = 0; nth != times.size(); ++nth) {
    const double low = ends[2 * nth];
    const double high = ends[2 * nth + 1];
    if (low <= times[nth] && times[nth] <= high) times[nth] = (low + high) / 2;
  }
  return times;
}

void tell_time(series_part& part, const dataset& file) try {
  const stored_array& stored = part.stored;
  const file_variable* axis = coordinate_variable(file, stored.dimension(stored.rank() - 1));
  if (!stored.order.has_time || axis == nullptr) {
    throw input_error(stored.variable.name + " has no time axis with coordinates");
  }
  const time_units clock{axis->text("units"), axis->text("calendar")};
  std::vector<std::int64_t> moments;
  for (const double value : times_of(file, *axis, part.last_axis.coordinates))
    moments.push_back(clock.moment_of(value));
  if (const auto stall = std::ranges::adjacent_find(moments, std::greater_equal{});
      stall != moments.end()) {
    throw input_error("time does not increase after " + to_string(clock.date_of(*stall)));
  }
  part.clock = clock;
  part.moments = std::move(moments);
} catch (const input_error& error) {
  part.timeless = error.what();
}

/// Files of one series may hold their coordinates in different precision.
bool is_same_coordinate(double one, double other) {
  return std::abs(one - other) <= 2e-7 * std::max(std::abs(one), std::abs(other)) + 1e-9;
}

/// Empty if there is none.
std::string difference(const netcdf_axis& found, const netcdf_axis& wanted) {
  const std::vector<double>& ours = found.coordinates;
  if (ours.size() != wanted.coordinates.size()) {
    return fmt::format("{} has length {}, not {}", found.name, ours.size(),
                       wanted.coordinates.size());
  }
  const auto [one, other] = std::ranges::mismatch(ours, wanted.coordinates, is_same_coordinate);
  if (one == ours.end()) return "";
  return fmt::format("{}[{}] is {}, not {}", found.name, one - ours.begin(), *one, *other);
}

void require_sequel(const series_part& earlier, const series_part& later) {
  const time_units& clock = *later.clock;
  if (later.moments.front() > earlier.moments.back()) return;
  refuse_part(later,
              fmt::format("it overlaps {}: it starts on {}, and that ends on {}",
                          earlier.stored.path, to_string(clock.date_of(later.moments.front())),
                          to_string(clock.date_of(earlier.moments.back()))));
}

}  // namespace

void series_part::require_time() const {
  if (!clock) refuse_part(*this, timeless);
}

linear_map series_part::conversion_to(const std::string& units) const {
  const std::string own = stored.variable.text("units");
  if (const auto found = conversion(own, units)) return *found;
  const std::string has = own.empty() ? "has no units" : fmt::format("is in '{}'", own);
  refuse_part(*this, fmt::format("{} {}, and cannot be converted to '{}'", stored.variable.name,
                                 has, units));
}

variable_series::variable_series(std::span<const std::string> paths, std::string variable) {
  if (paths.empty()) throw input_error("there is no NetCDF file to read");
  for (const std::string& path : paths) {
    const dataset file{path};
    const file_variable& found = data_variable(file, variable);
    variable = found.name;
    add(file, found);
  }
  if (parts_.size() > 1) {
    join();
    // The order in which the files were named must leave no mark.
    const dataset earliest{parts_.front().stored.path};
    for (std::size_t axis = 0; axis != grid_.axes.size(); ++axis) {
      grid_.axes[axis] = read_axis(earliest, parts_.front().stored.dimension(axis));
    }
  }
  grid_.axes.push_back(parts_.front().last_axis);
  grid_.file = parts_.front().stored.path;
  grid_.variable = variable;
  array_box largest;
  for (const series_part& part : parts_) {
    largest = hull_of(largest, array_box::between({}, part.stored.grain()));
  }
  grain_ = largest.high;

  std::vector<double>& times = grid_.axes.back().coordinates;
  for (series_part& part : std::span{parts_}.subspan(1)) {
    part.first = static_cast<std::int32_t>(times.size());
    for (const double value : part.last_axis.coordinates) {
      times.push_back(parts_.front().clock->value_of(part.clock->moment_of(value)));
    }
  }
}

void variable_series::add(const dataset& file, const file_variable& variable) {
  const stored_array stored{file, variable};
  const bool is_first = parts_.empty();
  const auto refuse = [&](const std::string& cause) {
    file.refuse(fmt::format("its grid differs from that of {}: {}", parts_[0].stored.path, cause));
  };
  if (!is_first && stored.rank() != grid_.axes.size() + 1) {
    refuse(fmt::format("it has {} axes, not {}", stored.rank(), grid_.axes.size() + 1));
  }
  for (std::size_t axis = 0; axis + 1 != stored.rank(); ++axis) {
    netcdf_axis found = read_axis(file, stored.dimension(axis));
    if (is_first) {
      grid_.axes.push_back(std::move(found));
    } else if (const std::string cause = difference(found, grid_.axes[axis]); !cause.empty()) {
      refuse(cause);
    }
  }
  parts_.push_back({stored, read_axis(file, stored.dimension(stored.rank() - 1))});
  tell_time(parts_.back(), file);
}

void variable_series::join() {
  const series_part& first = parts_.front();
  for (const series_part& part : parts_) {
    if (!part.clock) refuse_part(part, "files are joined along time, but " + part.timeless);
    if (part.clock->calendar() != first.clock->calendar()) {
      refuse_part(part, fmt::format("its calendar is {}, and that of {} is {}",
                                    part.clock->calendar().name(), first.stored.path,
                                    first.clock->calendar().name()));
    }
    part.conversion_to(first.stored.variable.text("units"));
  }
  std::ranges::stable_sort(parts_, {}, [](const series_part& part) { return part.moments[0]; });
  for (std::size_t nth = 1; nth != parts_.size(); ++nth)
    require_sequel(parts_[nth - 1], parts_[nth]);
}

}  // namespace throng::detail
