#include "throng/io/netcdf/writer.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include <fmt/format.h>
#include <netcdf.h>

#include "throng/io/netcdf/conventions.hpp"
#include "throng/io/netcdf/encoding.hpp"
#include "throng/io/netcdf/new_dataset.hpp"

namespace throng {
namespace {

/// The variables that say where the cells lie.
class georeferences {
public:
  georeferences(detail::new_dataset& file, const netcdf_grid& grid, std::size_t rank)
      : file_(file) {
    for (const netcdf_axis& axis : std::span{grid.axes}.first(rank)) {
      const int dimension = file.add_dimension(axis.name, axis.coordinates.size());
      dimensions_.insert(dimensions_.begin(), dimension);
      by_name_[axis.name] = dimension;
      values_[file.add_variable(axis.name, {&dimension, 1}, axis.attributes)] = axis.coordinates;
    }
    if (grid.file.empty()) return;
    const detail::dataset source{grid.file};
    const detail::file_variable& variable = detail::data_variable(source, grid.variable);
    for (const char* list : {"coordinates", "grid_mapping"}) {
      std::vector<std::string> copied;
      for (const std::string& name : variable.names_in(list)) {
        if (copy(source, name, list)) copied.push_back(name);
      }
      if (!copied.empty()) links_[list] = fmt::to_string(fmt::join(copied, " "));
    }
  }

  int add_layer(const netcdf_layer& layer) {
    netcdf_attributes about = layer.attributes;
    about["_FillValue"] = NC_FILL_DOUBLE;
    about.insert(links_.begin(), links_.end());
    return file_.add_variable(layer.name, std::span{dimensions_}.last(layer.sides.size()), about);
  }

  void write() {
    for (const auto& [variable, values] : values_) file_.write(variable, values);
  }

private:
  /// False for one that is there already, or that lies on an axis that is not.
  bool copy(const detail::dataset& source, const std::string& name, std::string_view list) {
    const auto found = std::ranges::find(source.variables(), name, &detail::file_variable::name);
    if (found == source.variables().end() || by_name_.contains(name)) return false;
    // A projection is all attributes, and may be of any type.
    const bool is_projection = list == "grid_mapping" && found->dimensions.empty();
    if (!is_projection && (!found->is_numeric() || found->dimensions.empty())) return false;
    std::vector<int> dimensions;
    for (const detail::file_dimension& each : found->dimensions) {
      if (!by_name_.contains(each.name)) return false;
      dimensions.push_back(by_name_.at(each.name));
    }
    std::vector<double> values =
        is_projection ? std::vector{0.0} : detail::read_unpacked(source, *found, NC_FILL_DOUBLE);
    netcdf_attributes about = detail::lasting_attributes(*found);
    if (std::ranges::count(values, NC_FILL_DOUBLE) != 0) about["_FillValue"] = NC_FILL_DOUBLE;
    values_[file_.add_variable(name, dimensions, about)] = std::move(values);
    return true;
  }

  detail::new_dataset& file_;
  /// The slowest first.
  std::vector<int> dimensions_;
  std::map<std::string, int> by_name_;
  std::map<int, std::vector<double>> values_;
  netcdf_attributes links_;
};

void require_on_grid(const netcdf_layer& layer, const extents& sides) {
  if (std::ranges::mismatch(layer.sides, sides).in1 == layer.sides.end()) return;
  throw std::invalid_argument(fmt::format("the layer '{}' is {}, but the grid is {}", layer.name,
                                          fmt::join(layer.sides, "x"), fmt::join(sides, "x")));
}

}  // namespace

void write_netcdf(const std::string& path, const netcdf_grid& grid,
                  const std::vector<netcdf_layer>& layers, netcdf_attributes about) {
  std::size_t rank = 0;
  double most_values = 0;
  for (const netcdf_layer& layer : layers) {
    require_on_grid(layer, grid.sides());
    rank = std::max(rank, layer.sides.size());
    most_values = std::max(most_values, detail::grid_shape{{layer.sides}}.volume());
  }
  detail::new_dataset file{path, most_values};
  georeferences frame{file, grid, rank};
  std::vector<int> variables;
  for (const netcdf_layer& layer : layers) variables.push_back(frame.add_layer(layer));
  about.emplace("Conventions", "CF-1.8");
  file.end_definitions(about);

  frame.write();
  for (std::size_t nth = 0; nth != layers.size(); ++nth) {
    layers[nth].pour([&](const detail::array_box& box, std::span<double> values) {
      std::ranges::replace_if(
          values, [](double value) { return std::isnan(value); }, NC_FILL_DOUBLE);
      file.write(variables[nth], layers[nth].sides.size(), box, values);
    });
  }
  file.close();
}

}  // namespace throng
