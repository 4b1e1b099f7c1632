#include "throng/viewer/layers/shading.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "throng/worlds/vectorized.hpp"

namespace throng::view {
namespace {

// Loops that compare reals are not vectorized, so these work on their bits.

bool is_finite(sample number) { return (number & 0x7f800000) != 0x7f800000; }

/// An integer that is ordered as the real is. It is its own inverse.
std::int32_t ordered(std::int32_t bits) { return bits ^ (bits >> 31 & 0x7fffffff); }
std::int32_t rank_of(sample number) { return ordered(std::bit_cast<std::int32_t>(number)); }
float number_of(std::int32_t rank) { return std::bit_cast<float>(ordered(rank)); }

/// The ranks of the least and the greatest finite number from `floor` up. They are crossed if there
/// is none.
std::pair<std::int32_t, std::int32_t> range_of(std::span<const sample> samples,
                                               std::int32_t floor) {
  using limits = std::numeric_limits<std::int32_t>;
  std::int32_t least = limits::max();
  std::int32_t most = limits::min();
  for (const sample each : samples) {
    const std::int32_t counts =
        -(std::int32_t{is_finite(each)} & std::int32_t{rank_of(each) >= floor});
    least = std::min(least, (rank_of(each) & counts) | (limits::max() & ~counts));
    most = std::max(most, (rank_of(each) & counts) | (limits::min() & ~counts));
  }
  return {least, most};
}

}  // namespace

std::vector<std::uint8_t> shades_of_numbers(std::span<const sample> samples, bool is_log,
                                            json& header) {
  // In a logarithmic scale, all that is not above 0 gets the lowest shade.
  std::int32_t least = 0;
  std::int32_t most = 0;
  detail::vectorized([&] {
    std::tie(least, most) =
        range_of(samples, is_log ? 1 : std::numeric_limits<std::int32_t>::min());
  });
  if (least > most) least = most = 0;
  header["least"] = number_of(least);
  header["most"] = number_of(most);

  std::vector<std::uint8_t> shades(samples.size());
  const auto shade_with = [samples, least, most, into = shades.data()](const auto& scaled) {
    const float start = scaled(number_of(least));
    const float per_unit = most > least ? 1 / (scaled(number_of(most)) / 254 - start / 254) : 0;
    // Where all are alike, 0 is the lowest shade and any other number the highest.
    const bool is_flat = !(per_unit > 0 && std::isfinite(per_unit));
    const std::int32_t flat_shade = number_of(most) == 0 ? 1 : 255;
    if (is_flat) {
      std::ranges::transform(samples, into, [=](sample each) {
        return static_cast<std::uint8_t>(is_finite(each) * flat_shade);
      });
      return;
    }
    detail::vectorized([=] {
      std::ranges::transform(samples, into, [=](sample each) {
        const float number = number_of(std::min(std::max(rank_of(each), least), most));
        const auto shade =
            static_cast<std::int32_t>(1.5F + (scaled(number) / 2 - start / 2) * per_unit * 2);
        return static_cast<std::uint8_t>(std::min(shade, 255) & -std::int32_t{is_finite(each)});
      });
    });
  };
  is_log ? shade_with([](float number) { return std::log(number); })
         : shade_with([](float number) { return number; });
  return shades;
}

}  // namespace throng::view
