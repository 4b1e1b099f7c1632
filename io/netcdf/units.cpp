#include "throng/io/netcdf/units.hpp"

#include <string>

#include "throng/io/netcdf/spellings.hpp"

namespace throng::detail {
namespace {

struct temperature_scale {
  std::string_view spellings;
  double degree_in_kelvins;
  double freezing_point;
};

constexpr temperature_scale temperature_scales[] = {
    {"k kelvin kelvins", 1, 273.15},
    {"c celsius centigrade ℃", 1, 0},
    {"f fahrenheit ℉", 5.0 / 9, 32},
};

const temperature_scale* scale_named(std::string_view units) {
  std::string name{units};
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '_' || letter == '.'; });
  for (const std::string_view degree : {"degrees", "degree", "degs", "deg", "°", "º", "\xb0"}) {
    if (!is_among(name.substr(0, degree.size()), degree)) continue;
    name.erase(0, degree.size());
    break;
  }
  for (const temperature_scale& each : temperature_scales) {
    if (is_among(name, each.spellings)) return &each;
  }
  return nullptr;
}

}  // namespace

std::optional<linear_map> conversion(std::string_view from, std::string_view to) {
  if (from == to) return linear_map{};
  const temperature_scale* source = scale_named(from);
  const temperature_scale* target = scale_named(to);
  if (source == nullptr || target == nullptr) return std::nullopt;
  const double scale = source->degree_in_kelvins / target->degree_in_kelvins;
  return linear_map{scale, target->freezing_point - scale * source->freezing_point};
}

}  // namespace throng::detail
