#include "throng/io/netcdf/conventions.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "throng/io/netcdf/encoding.hpp"
#include "throng/io/netcdf/spellings.hpp"

namespace throng::detail {
namespace {

/// Its coordinates are kept in memory.
constexpr std::size_t max_axis_length = 1 << 26;

enum class axis_role : std::uint8_t { x, y, unknown, level, time };

struct role_signs {
  axis_role role;
  std::string_view axis;
  std::string_view units;
  /// Standard names, and what files without any call the dimension.
  std::string_view names;
};

constexpr role_signs signs_of_roles[] = {
    {axis_role::x, "X", "degrees_east degree_east degrees_E degree_E degreesE degreeE",
     "longitude grid_longitude projection_x_coordinate lon rlon x west_east"},
    {axis_role::y, "Y", "degrees_north degree_north degrees_N degree_N degreesN degreeN",
     "latitude grid_latitude projection_y_coordinate lat rlat y south_north"},
    {axis_role::level, "Z", "Pa hPa millibars", "height depth air_pressure level lev plev z"},
    {axis_role::time, "T", "s", "time"},
};

axis_role role_of(const dataset& file, const file_dimension& dimension) {
  if (const file_variable* values = coordinate_variable(file, dimension)) {
    if (values->text("units").find(" since ") != std::string::npos) return axis_role::time;
    for (const role_signs& signs : signs_of_roles) {
      if (is_among(values->text("axis"), signs.axis) ||
          is_among(values->text("units"), signs.units) ||
          is_among(values->text("standard_name"), signs.names)) {
        return signs.role;
      }
    }
  }
  for (const role_signs& signs : signs_of_roles) {
    if (is_among(dimension.name, signs.names)) return signs.role;
  }
  return axis_role::unknown;
}

std::vector<const file_variable*> data_variables(const dataset& file) {
  std::set<std::string> helpers;
  for (const file_variable& each : file.variables()) {
    for (const file_dimension& dimension : each.dimensions) helpers.insert(dimension.name);
    for (const char* list : {"bounds", "climatology", "coordinates", "grid_mapping"}) {
      for (const std::string& name : each.names_in(list)) {
        if (name != each.name) helpers.insert(name);
      }
    }
  }
  std::vector<const file_variable*> found;
  for (const file_variable& each : file.variables()) {
    if (each.is_numeric() && !each.dimensions.empty() && !helpers.contains(each.name)) {
      found.push_back(&each);
    }
  }
  return found;
}

std::string outline_of(const file_variable& variable) {
  std::vector<std::string_view> dimensions;
  for (const file_dimension& each : variable.dimensions) dimensions.push_back(each.name);
  return fmt::format("{}({})", variable.name, fmt::join(dimensions, ", "));
}

}  // namespace

const file_variable& data_variable(const dataset& file, const std::string& name) {
  const std::vector<const file_variable*> choices = data_variables(file);
  const file_variable* chosen = name.empty() && choices.size() == 1 ? choices[0] : file.find(name);
  if (chosen != nullptr && !chosen->dimensions.empty()) return *chosen;
  if (choices.empty()) file.refuse("its root group has no array of numbers");
  std::vector<std::string> outlines;
  for (const file_variable* each : choices) outlines.push_back(outline_of(*each));
  const std::string lack =
      name.empty() ? "a variable must be named" : fmt::format("it has no array '{}'", name);
  file.refuse(fmt::format("{}; choose from {}", lack, fmt::join(outlines, ", ")));
}

axis_order order_of_axes(const dataset& file, const file_variable& of) {
  // By custom the fastest dimension is x and the next is y, so they are listed from there.
  std::vector<std::size_t> order(of.dimensions.size());
  std::iota(order.rbegin(), order.rend(), 0);
  std::vector<axis_role> roles;
  for (const file_dimension& each : of.dimensions) roles.push_back(role_of(file, each));
  const auto is_single = [&](std::size_t nth) { return of.dimensions[nth].length == 1; };
  const auto is_taken = [&](axis_role role) { return std::ranges::count(roles, role) != 0; };
  for (const std::size_t nth : order) {
    // Of a forecast's two times, say, the one that varies counts.
    if (roles[nth] == axis_role::time && is_single(nth) &&
        std::ranges::count(roles, roles[nth]) > 1) {
      roles[nth] = axis_role::level;
    }
    if (roles[nth] != axis_role::unknown) continue;
    if (!is_taken(axis_role::y)) roles[nth] = axis_role::y;
    if (!is_taken(axis_role::x)) roles[nth] = axis_role::x;
  }
  std::erase_if(order, [&](std::size_t nth) {
    const bool is_extra = roles[nth] == axis_role::unknown || roles[nth] == axis_role::level;
    return is_extra && is_single(nth) && roles.size() > 1;
  });
  std::ranges::stable_sort(order, {}, [&](std::size_t nth) { return roles[nth]; });
  if (order.empty()) order.push_back(0);
  if (order.size() > max_dimensions) {
    file.refuse(fmt::format("{} has more than {} dimensions", of.name, max_dimensions));
  }
  return {order, is_taken(axis_role::time)};
}

const file_variable* coordinate_variable(const dataset& file, const file_dimension& of) {
  const file_variable* found = file.find(of.name);
  const bool fits =
      found != nullptr && found->dimensions.size() == 1 && found->dimensions[0].name == of.name;
  return fits ? found : nullptr;
}

netcdf_axis read_axis(const dataset& file, const file_dimension& of) {
  if (of.length < 1 || of.length > max_axis_length) {
    file.refuse(fmt::format("the dimension {} has length {}, and must have 1 to {}", of.name,
                            of.length, max_axis_length));
  }
  if (const file_variable* values = coordinate_variable(file, of)) {
    return {of.name, read_unpacked(file, *values), lasting_attributes(*values)};
  }
  netcdf_axis counted{of.name, std::vector<double>(of.length)};
  std::iota(counted.coordinates.begin(), counted.coordinates.end(), 0.0);
  return counted;
}

netcdf_attributes lasting_attributes(const file_variable& of) {
  constexpr std::string_view passing =
      "bounds climatology coordinates formula_terms grid_mapping scale_factor add_offset "
      "missing_value valid_min valid_max valid_range actual_range";
  netcdf_attributes kept;
  for (const auto& [name, value] : of.attributes) {
    if (name.starts_with('_') || is_among(name, passing)) continue;
    if (!value.text.empty()) kept[name] = value.text;
    if (!value.numbers.empty()) kept[name] = value.numbers;
  }
  return kept;
}

}  // namespace throng::detail
