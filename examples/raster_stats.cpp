// Loads a raster or a NetCDF variable into Places, and sums it up.

#include <cmath>

#include "examples/models.hpp"
#include "throng/io/netcdf/netcdf.hpp"

using namespace throng;

namespace {

struct pixel : place {
  static constexpr std::size_t dimensions = max_dimensions;
  double value = 0;
  THRONG_STATE(pixel, value)

  bool is_valid() const { return !std::isnan(value); }
};

places<pixel> pixels_of(model& m, const raster& map) {
  return m.places<pixel>(bounded{map.size},
                         [&](const point_n& at) { return make<pixel>(map[{at[0], at[1]}]); });
}

places<pixel> pixels_of(model& m, const netcdf_array& array) {
  const auto pixels = m.places<pixel>(bounded{array.sides()});
  load(pixels, array, &pixel::value);
  return pixels;
}

}  // namespace

void examples::raster_stats(model& m) {
  m.default_steps(0);
  const auto files = m.optional_parameter<file_list>(
      "input", "a grid of numbers, an ESRI ASCII grid, or NetCDF files along time");
  const auto variable = m.optional_parameter<std::string>("variable", "the NetCDF variable");
  if (!files) throw input_error("raster-stats needs --input FILE");
  const auto pixels = variable || files->size() > 1 || is_netcdf(files->front())
                          ? pixels_of(m, netcdf_array{*files, variable.value_or("")})
                          : pixels_of(m, read_raster(files->front()));

  const std::int64_t valid = pixels.count(&pixel::is_valid);
  const double low = pixels.min(&pixel::value);
  const double high = pixels.max(&pixel::value);
  m.result("valid", [=] { return valid; });
  m.result("missing", [=] { return pixels.count() - valid; });
  m.result("min", [=] { return low; });
  m.result("max", [=] { return high; });
  m.result("mean", [=] { return pixels.mean(&pixel::value); });
  m.frames("raster", {painted(pixels, [=](const pixel& one) {
             return one.is_valid()
                        ? blend(rgb(0x203060), rgb(0xffe060), (one.value - low) / (high - low))
                        : rgb(0);
           })});
}
