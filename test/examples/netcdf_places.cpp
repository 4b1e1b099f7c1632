#include <atomic>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "test/examples/bundled.hpp"
#include "test/spaces/in_spaces.hpp"
#include "test/support/netcdf_files.hpp"
#include "test/support/process.hpp"
#include "throng/io/netcdf/netcdf.hpp"

namespace throng::test {
namespace {

const std::string netcdf_data = THRONG_SHARED_DATA "/netcdf/";

struct gauge : place {
  static constexpr std::size_t dimensions = 3;
  double value = 0;
  THRONG_STATE(gauge, value)
};

places<gauge> gauges_of(model& m, const lazy_array& array) {
  const auto gauges = m.places<gauge>(bounded{array.sides()});
  load(gauges, array, &gauge::value);
  return gauges;
}

std::vector<std::vector<std::string>> known_rows(const std::string& name) {
  std::ifstream table{netcdf_data + name};
  std::vector<std::vector<std::string>> rows;
  for (std::string line; std::getline(table, line);) {
    std::istringstream cells{line};
    rows.emplace_back(std::istream_iterator<std::string>{cells},
                      std::istream_iterator<std::string>{});
  }
  REQUIRE(rows.size() > 1);
  return {rows.begin() + 1, rows.end()};
}

/// Notes how many values are read.
struct metered_array : lazy_array {
  explicit metered_array(const netcdf_array& of) : lazy_array(of), inner(of) {}

  detail::coordinates grain() const override { return inner.grain(); }
  void read_into(std::span<double> values, const detail::array_box& box) const override {
    values_read += values.size();
    inner.read_into(values, box);
  }

  netcdf_array inner;
  mutable std::atomic<std::size_t> values_read = 0;
};

}  // namespace

TEST_CASE("NetCDF files have their published figures, in all and at each time" *
          doctest::skip(!std::filesystem::exists(netcdf_data))) {
  for (const auto& row : known_rows("expected.tsv")) {
    INFO(row[0], " at ", row[5]);
    const netcdf_array array{netcdf_data + row[0], row[1]};
    CHECK(array.units() == row[4]);
    std::vector<double> found;
    if (row[5] == "all") {
      const simulation run{examples::raster_stats,
                           {.arguments = {{"input", netcdf_data + row[0]}, {"variable", row[1]}}}};
      for (const char* name : {"valid", "missing", "min", "max", "mean"}) {
        found.push_back(number_in_results(run, name));
      }
    } else {
      const simulation run{[&](model& m) {
        const auto all = gauges_of(m, array.at_time(std::stoul(row[5])));
        const double missing =
            all.sum([](const gauge& one) { return std::isnan(one.value) ? 1.0 : 0.0; });
        found = {static_cast<double>(all.count()) - missing, missing, all.min(&gauge::value),
                 all.max(&gauge::value), all.mean(&gauge::value)};
      }};
    }
    for (std::size_t nth = 0; nth != 5; ++nth) {
      CHECK(std::abs(found.at(nth) - std::stod(row[6 + nth])) < 1e-4);
    }
  }
}

TEST_CASE("each published cell of a NetCDF file is at its place" *
          doctest::skip(!std::filesystem::exists(netcdf_data))) {
  for (const auto& row : known_rows("points.tsv")) {
    INFO(row[0], " at ", row[2]);
    std::vector<int> index;
    std::istringstream digits{row[2]};
    for (std::string each; std::getline(digits, each, ',');) index.push_back(std::stoi(each));
    const point3 at{index.back(), index[index.size() - 2], index.front()};
    const netcdf_array array{netcdf_data + row[0], row[1]};
    CHECK(array.grid().axes[1].coordinates[static_cast<std::size_t>(at.y)] == std::stod(row[3]));
    CHECK(array.grid().axes[0].coordinates[static_cast<std::size_t>(at.x)] == std::stod(row[4]));
    double found = 0;
    const simulation run{[&](model& m) { found = gauges_of(m, array)[at].value; }};
    CHECK((row[6] == "missing" ? std::isnan(found) : std::abs(found - std::stod(row[6])) < 1e-4));
  }
}

TEST_CASE("each space reads its slice, and places are written back alike on every layout") {
  const scratch_folder folder;
  const auto value = [](int x, int y, int day) { return x == y ? NAN : x + 100.0 * y + 1e4 * day; };
  const daily_file file{.width = 70, .height = 20, .days = 64, .value = value};
  const netcdf_array source{file.make(folder, "in.nc")};
  const auto written_by = [&](unsigned spaces, const settings& options) {
    const auto amounts = in_spaces(spaces, options, [&](settings mine) {
      const bool is_first = !mine.links || mine.links->rank() == 0;
      const metered_array array{source};
      const auto copy = [&](model& m) {
        const netcdf_layer layer{"v", gauges_of(m, array), &gauge::value, {{"units", "K"}}};
        m.output("out.nc", [&, layer](const std::string& path) {
          write_netcdf(path, source.grid(), {layer});
        });
      };
      const simulation run{copy, std::move(mine)};
      if (is_first) run.write_outputs(folder.path());
      return array.values_read.load();
    });
    for (const std::size_t amount : amounts) CHECK(amount == 70 * 20 * 64 / spaces);
    return folder.read("out.nc");
  };
  const std::string bytes = written_by(1, {.threads = 1});
  CHECK((written_by(4, {.threads = 2}) == bytes));
  CHECK((written_by(1, {.threads = 2, .max_live = 16'384}) == bytes));

  const netcdf_array back{folder.path("out.nc")};
  CHECK(back.dates() == source.dates());
  int wrong = 0;
  for (int nth = 0; const double found : back.read({0, 0, 0}, back.sides())) {
    const double expected = value(nth % 70, nth / 70 % 20, nth / 1400);
    wrong += std::isnan(expected) ? !std::isnan(found) : found != expected;
    ++nth;
  }
  CHECK(wrong == 0);
}

TEST_CASE("batches that are read side by side each reach their own places") {
  const scratch_folder folder;
  const auto number_at = [](int x, int y, int z) { return x + 1024.0 * y + 524'288.0 * z; };
  const auto numbered = [&](model& m) {
    return m.places<gauge>(bounded{1024, 512, 3}, [&](const point3& at) {
      return make<gauge>(number_at(at.x, at.y, at.z));
    });
  };
  const auto write = [&](model& m) {
    const auto axis = [](const char* name, std::size_t length) {
      return netcdf_axis{name, std::vector<double>(length)};
    };
    const netcdf_grid grid{{axis("x", 1024), axis("y", 512), axis("z", 3)}};
    const netcdf_layer layer{"v", numbered(m), &gauge::value};
    m.output("classic.nc", [=](const std::string& path) { write_netcdf(path, grid, {layer}); });
  };
  simulation{write, {}}.write_outputs(folder.path());
  const std::string classic = folder.path("classic.nc");
  const std::string hdf5 = folder.path("hdf5.nc");
  REQUIRE(process{{"nccopy", "-k", "nc4", classic, hdf5}}.wait().status == 0);

  for (const std::string& path : {classic, hdf5}) {
    const auto compare = [&](model& m) {
      const auto gauges = numbered(m);
      load(gauges, netcdf_array{path}, [](gauge& one, double found) { one.value -= found; });
      m.result("wrong", [=] { return gauges.count([](const gauge& g) { return g.value != 0; }); });
    };
    CHECK(whole_result(simulation{compare, {}}, "wrong") == 0);
  }
}

TEST_CASE("places may be loaded in every step, and how a file is chunked changes no chance") {
  const scratch_folder folder;
  const auto digest_with = [&](const std::string& chunks, const settings& options) {
    const daily_file file{.width = 130,
                          .height = 130,
                          .days = 3,
                          .attributes = chunks,
                          .format = "nc4",
                          .value = [](int, int, int day) { return day; }};
    const netcdf_array rain{file.make(folder, "a.nc")};
    const auto soak = [&](model& m) {
      const auto land = m.places<gauge>(bounded{130, 130});
      const auto stir = [](gauge& one, place_context<gauge>& self) {
        one.value += self.random().chance(0.5) ? 8 : 0;
      };
      m.each_step([=, &m] {
        load(land, rain.at_time(m.now() - 1), [](gauge& one, double more) { one.value += more; });
        land.call_all(stir);
      });
      m.result("least", [=] { return land.min(&gauge::value); });
      CHECK_THROWS_WITH(load(land, rain, &gauge::value),
                        doctest::Contains("is 130x130x3, but the places are 130x130"));
    };
    simulation run{soak, options};
    run.do_all(3);
    CHECK(number_in_results(run, "least") == 0 + 1 + 2);
    return run.digest();
  };
  CHECK(digest_with("tasmax:_ChunkSizes = 1, 130, 130;", {}) ==
        digest_with("tasmax:_ChunkSizes = 3, 7, 9;", {.max_live = 16'384}));
}

TEST_CASE("an output keeps the projection and the coordinates of its input") {
  const scratch_folder folder;
  const netcdf_array source{make_netcdf(folder, "in.nc", R"(
      dimensions: y = 1; x = 2;
      variables: float v(y, x); v:coordinates = "lat lon height"; v:grid_mapping = "crs";
        short lat(y, x); lat:scale_factor = 0.5; lat:units = "degrees_north";
        float lon(y, x); lon:_FillValue = -999.f;
        float height; char crs; crs:standard_parallel = 30., 60.;
        float x(x); x:units = "km"; x:bounds = "edges";
      data: v = 1, _; lat = 91, 92; lon = 7, _; x = 0, 12;)")};
  const simulation run{[&](model& m) {
    const netcdf_layer layer{"v", gauges_of(m, source), &gauge::value};
    write_netcdf(folder.path("out.nc"), source.grid(), {layer}, {{"title", "A copy"}});
    CHECK_THROWS_AS(write_netcdf(folder.path("none/out.nc"), source.grid(), {layer}),
                    std::runtime_error);
    CHECK_THROWS_AS(write_netcdf(folder.path("b.nc"), {{{"x", {0, 1, 2}}}}, {layer}),
                    std::invalid_argument);
  }};
  const std::string dump = process{{"ncdump", folder.path("out.nc")}}.wait().out;
  for (const char* part :
       {"double v(y, x)", "v:coordinates = \"lat lon\"", "lon:_FillValue", "7, _",
        "v:grid_mapping = \"crs\"", "crs:standard_parallel = 30., 60.", "x:units = \"km\"",
        "x = 0, 12", "45.5, 46", "1, _", ":Conventions = \"CF-1.8\"", ":title = \"A copy\""}) {
    CHECK_MESSAGE(dump.find(part) != dump.npos, std::string{part}, " is not in ", dump);
  }
  CHECK(dump.find("edges") == dump.npos);
}

}  // namespace throng::test
