// An ESRI grid or a plain one.

#include "throng/io/raster.hpp"

#include <algorithm>
#include <cmath>

#include "test/fuzz/target.hpp"

namespace throng::test {
namespace {

const bool rasters = add_fuzz_target([](std::string_view input) {
  const auto [size, values, location] = parse_raster(input);
  expect(size.width > 0 && size.height > 0);
  expect(std::ssize(values) == std::int64_t{size.width} * size.height);
  expect(std::ranges::none_of(values, [](double value) { return std::isinf(value); }));
  if (!location) return;
  expect(std::isfinite(location->left) && std::isfinite(location->bottom));
  expect(location->cell_width > 0 && location->cell_height > 0);
});

}  // namespace
}  // namespace throng::test
