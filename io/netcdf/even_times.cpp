#include "throng/io/netcdf/even_times.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace throng::detail {
namespace {

constexpr std::size_t sampled_times = 8;

bool is_worth_presuming(const file_variable& times) {
  return times.is_scattered && times.dimensions[0].length > 8 * sampled_times;
}

}  // namespace

std::vector<double> read_or_presume(const dataset& file, const file_variable& times) {
  if (!is_worth_presuming(times)) return file.read_all(times);
  const std::size_t length = times.dimensions[0].length;
  std::vector<double> values = file.read_rows(times, 0, 2);
  const std::size_t width = values.size() / 2;
  const double step = values[width] - values[0];
  while (values.size() != length * width) values.push_back(values[values.size() - width] + step);
  for (std::size_t nth = 1; nth <= sampled_times; ++nth) {
    const std::size_t row = (length - 1) * nth / sampled_times;
    const auto presumed = std::span{values}.subspan(row * width, width);
    if (!std::ranges::equal(file.read_rows(times, row, 1), presumed)) return file.read_all(times);
  }
  return values;
}

void require_as_presumed(const dataset& file, const file_variable& times, std::size_t first,
                         std::span<const double> presumed) {
  if (!is_worth_presuming(times)) return;
  const std::vector<double> found = file.read_rows(times, first, presumed.size());
  const auto [actual, expected] = std::ranges::mismatch(found, presumed);
  if (actual == found.end()) return;
  file.refuse(fmt::format(
      "{} is evenly spaced, but has {} in place of {}; if that is meant, read a copy by nccopy -u",
      times.name, *actual, *expected));
}

}  // namespace throng::detail
