#include "test/support/netcdf_files.hpp"

#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "test/support/process.hpp"

namespace throng::test {

std::string make_netcdf(const scratch_folder& folder, const std::string& name,
                        const std::string& cdl, const std::string& format) {
  const scratch_folder sources;
  const std::string source = sources.write("made.cdl", "netcdf made {\n" + cdl + "\n}\n");
  const process_result made =
      process{{"ncgen", "-k", format, "-o", folder.path(name), source}}.wait();
  if (made.status != 0) throw std::runtime_error("ncgen: " + made.err);
  return folder.path(name);
}

std::string cdl_values(int count, const std::function<double(int)>& value) {
  std::string text;
  for (int nth = 0; nth != count; ++nth) {
    const double next = value(nth);
    text += (nth == 0 ? "" : ",") + (std::isnan(next) ? "_" : fmt::to_string(next));
  }
  return text;
}

std::string daily_file::make(const scratch_folder& folder, const std::string& name) const {
  const auto of_cell = [this](int nth) {
    return value(nth % width, nth / width % height, nth / width / height);
  };
  const std::string cdl = fmt::format(
      R"(dimensions: time = UNLIMITED; lat = {}; lon = {};
         variables:
           double time(time); time:units = "days since {}"; time:calendar = "{}";
           float lat(lat); lat:units = "degrees_north";
           float lon(lon); lon:units = "degrees_east";
           {} tasmax(time, lat, lon); {}
         data: time = {}; lat = {}; lon = {}; tasmax = {};)",
      height, width, since, calendar, type, attributes,
      cdl_values(days, [](int day) { return day + 0.5; }),
      cdl_values(height, [](int y) { return 50 - y; }), cdl_values(width, [](int x) { return x; }),
      cdl_values(days * height * width, of_cell));
  return make_netcdf(folder, name, cdl, format);
}

}  // namespace throng::test
