#pragma once

#include <functional>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "throng/io/netcdf/box.hpp"
#include "throng/io/netcdf/grid.hpp"
#include "throng/worlds/agents.hpp"
#include "throng/worlds/places.hpp"

namespace throng {

/// A variable to be written, with a number for each cell. NaN is written as missing.
class netcdf_layer {
public:
  using sink = detail::function_ref<void(const detail::array_box&, std::span<double>)>;

  /// A term of each place, which is written a tile at a time.
  template <class Place>
  netcdf_layer(std::string called, const places<Place>& all, auto term,
               netcdf_attributes about = {})
      : name(std::move(called)), attributes(std::move(about)), sides(all.shape().sides) {
    pour = [all, term](sink write) {
      std::vector<double> values;
      all.world().visit([&](const auto& tile) {
        values.clear();
        detail::for_each_in<Place>(tile, 0, [&](const auto&... one) {
          values.push_back(static_cast<double>(detail::read_with(term, one...)));
        });
        write(detail::box_of(tile.bounds), values);
      });
    };
  }

  /// A map over x and y, with a term of the agent there. Of several, the last in `for_each` counts.
  template <class Agent>
    requires detail::on_grid<detail::position_of<Agent>>
  netcdf_layer(std::string called, const agents<Agent>& all, auto term,
               netcdf_attributes about = {})
      : name(std::move(called)), attributes(std::move(about)), sides(all.shape().sides) {
    if (sides.size() > 2) sides.resize(2);
    pour = [all, term, map = world_shape{sides}](sink write) {
      const auto box = detail::array_box::between({}, detail::grid_shape{map}.sides);
      std::vector<double> values(static_cast<std::size_t>(detail::volume_of(box.high)),
                                 std::numeric_limits<double>::quiet_NaN());
      all.for_each_with_id([&](const Agent& one, const auto& at, std::uint64_t id) {
        values[static_cast<std::size_t>(std::int64_t{at[1]} * box.high[0] + at[0])] =
            static_cast<double>(detail::read_with(term, one, at, id));
      });
      write(box, values);
    };
  }

  std::string name;
  netcdf_attributes attributes;
  std::vector<double> sides;
  std::function<void(sink)> pour;
};

/// Writes layers that lie on the first axes of a grid, with their coordinates. The bytes depend on
/// nothing else. Throws `std::runtime_error` with the cause.
void write_netcdf(const std::string& path, const netcdf_grid& grid,
                  const std::vector<netcdf_layer>& layers, netcdf_attributes about = {});

}  // namespace throng
