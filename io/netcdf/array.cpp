#include "throng/io/netcdf/array.hpp"

#include <filesystem>
#include <fstream>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>

#include "throng/io/netcdf/series_reader.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/memory.hpp"

namespace throng {
namespace {

template <class T>
void decode_piece(const detail::stored_piece& piece, detail::linear_map convert,
                  const detail::array_box& box, std::span<double> values) {
  auto* stored = static_cast<T*>(piece.values);
  const detail::encoding& rules = piece.part.stored.rules;
  const detail::validity<T> valid{rules, {stored, piece.box.cell_count()}};
  const detail::linear_map unpack = rules.unpack;
  const auto decode = [&](const detail::coordinates& at, std::size_t length) {
    for (double& value : values.subspan(box.cell_of(at), length)) {
      const T next = *stored++;
      value = valid.holds(next) ? convert(unpack(next)) : std::numeric_limits<double>::quiet_NaN();
    }
  };
  detail::for_each_stretch(piece.box, box, piece.part.stored.rank(), decode);
}

}  // namespace

std::vector<double> lazy_array::read(const std::vector<std::int32_t>& first,
                                     const extents& size) const {
  const extents whole = sides();
  bool fits = first.size() == whole.size() && size.size() == whole.size();
  detail::coordinates low;
  for (std::size_t axis = 0; fits && axis != whole.size(); ++axis) {
    low[axis] = first[axis];
    fits = first[axis] >= 0 && size[axis] > 0 && size[axis] <= whole[axis] - first[axis];
  }
  if (!fits) {
    throw std::out_of_range(fmt::format("{} from ({}) does not lie in an array of {}",
                                        fmt::join(size, "x"), fmt::join(first, ", "),
                                        fmt::join(whole, "x")));
  }
  const detail::coordinates box_sides = detail::box_of(size).high;
  const double cells = detail::volume_of(box_sides);
  if (cells > detail::grid_shape::max_side)
    throw resource_error("one read takes 2^30 values at most");
  detail::require_memory(cells * sizeof(double), fmt::format("{:.0f} values", cells));
  std::vector<double> values(static_cast<std::size_t>(cells));
  read_into(values, detail::array_box::between(low, low + box_sides));
  return values;
}

double lazy_array::stored_grain_values() const { return detail::volume_of(series_->grain()); }

netcdf_array::netcdf_array(std::span<const std::string> paths, const std::string& variable) {
  series_ = std::make_shared<const detail::variable_series>(paths, variable);
  reader_ = std::make_shared<detail::series_reader>();
  grid_ = {series_, &series_->grid()};
  units_ = series_->parts().front().stored.variable.text("units");
}

netcdf_array::netcdf_array(const std::string& path, const std::string& variable)
    : netcdf_array(std::span{&path, 1}, variable) {}

netcdf_array netcdf_array::in_units(std::string units) const {
  for (const detail::series_part& part : series_->parts()) part.conversion_to(units);
  netcdf_array converted = *this;
  converted.units_ = std::move(units);
  return converted;
}

void netcdf_array::require_time_axis() const {
  if (time_) throw std::logic_error("what at_time returns has no time axis");
  if (series_->parts().front().stored.order.has_time) return;
  throw input_error(fmt::format("{}: {} has no time axis", grid_->file, grid_->variable));
}

std::vector<calendar_date> netcdf_array::dates() const {
  require_time_axis();
  std::vector<calendar_date> all;
  for (const detail::series_part& part : series_->parts()) {
    part.require_time();
    for (const std::int64_t moment : part.moments) all.push_back(part.clock->date_of(moment));
  }
  return all;
}

netcdf_array netcdf_array::at_time(std::uint64_t index) const {
  require_time_axis();
  const std::vector<netcdf_axis>& axes = grid_->axes;
  if (index >= axes.back().coordinates.size()) {
    throw input_error(fmt::format("{}: {} has {} times, and none with index {}", grid_->file,
                                  grid_->variable, axes.back().coordinates.size(), index));
  }
  netcdf_grid rest{{axes.begin(), axes.end() - 1}, grid_->file, grid_->variable};
  if (rest.axes.empty()) rest.axes.push_back({"x", {0}});
  netcdf_array slice = *this;
  slice.time_ = static_cast<std::int32_t>(index);
  slice.grid_ = std::make_shared<const netcdf_grid>(std::move(rest));
  return slice;
}

detail::coordinates netcdf_array::grain() const {
  detail::coordinates sides = series_->grain();
  if (time_) sides[series_->grid().axes.size() - 1] = 1;
  return sides;
}

void netcdf_array::read_into(std::span<double> values, const detail::array_box& box) const {
  detail::coordinates shift;
  shift[series_->grid().axes.size() - 1] = time_.value_or(0);
  const auto in_series = detail::array_box::between(box.low + shift, box.high + shift);
  reader_->read(*series_, in_series, [&](const detail::stored_piece& piece) {
    const detail::linear_map convert = piece.part.conversion_to(units_);
    std::visit([&]<class T>(T) { decode_piece<T>(piece, convert, in_series, values); },
               piece.part.stored.rules.type);
  });
}

bool is_netcdf(const std::string& path) {
  // What is read from a pipe would be lost to the next reader.
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::string start(4, '\0');
  std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
  return start == "CDF\1" || start == "CDF\2" || start == "CDF\5" || start == "\x89HDF";
}

}  // namespace throng
