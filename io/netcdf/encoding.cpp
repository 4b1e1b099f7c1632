#include "throng/io/netcdf/encoding.hpp"

#include <utility>

#include <fmt/format.h>
#include <netcdf.h>

#include "throng/io/netcdf/spellings.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::detail {
namespace {

bool is_real_type(int type) { return type == NC_FLOAT || type == NC_DOUBLE; }

stored_type type_in_memory(int type, bool is_unsigned) {
  if (type == NC_UBYTE || (type == NC_BYTE && is_unsigned)) return std::uint8_t{};
  if (type == NC_USHORT || (type == NC_SHORT && is_unsigned)) return std::uint16_t{};
  if (type == NC_UINT || (type == NC_INT && is_unsigned)) return std::uint32_t{};
  if (type == NC_BYTE) return std::int8_t{};
  if (type == NC_SHORT) return std::int16_t{};
  if (type == NC_INT) return std::int32_t{};
  if (type == NC_FLOAT) return float{};
  return double{};
}

/// What the library puts where nothing was written. Bytes have too few values to spare one.
std::vector<double> default_fill(int type) {
  constexpr std::pair<int, double> fills[] = {{NC_SHORT, NC_FILL_SHORT},
                                              {NC_USHORT, NC_FILL_USHORT},
                                              {NC_INT, NC_FILL_INT},
                                              {NC_UINT, NC_FILL_UINT},
                                              {NC_FLOAT, NC_FILL_FLOAT},
                                              {NC_DOUBLE, NC_FILL_DOUBLE},
                                              {NC_INT64, static_cast<double>(NC_FILL_INT64)},
                                              {NC_UINT64, static_cast<double>(NC_FILL_UINT64)}};
  for (const auto& [of, fill] : fills) {
    if (of == type) return {fill};
  }
  return {};
}

/// The greatest float is usually printed as 3.4028235e38, which is a little more.
double nearest_float(double value) {
  constexpr double greatest = std::numeric_limits<float>::max();
  constexpr double rounds_to_infinity = 0x1.ffffffp127;
  if (!(std::abs(value) < rounds_to_infinity)) return value;
  return static_cast<float>(std::clamp(value, -greatest, greatest));
}

/// For a value that was read as signed.
double as_unsigned(double value, stored_type type) {
  const auto wrap = [value]<class T>(T) {
    return std::is_unsigned_v<T> && value < 0 ? value + std::ldexp(1, 8 * sizeof(T)) : value;
  };
  return std::visit(wrap, type);
}

class attribute_reader {
public:
  attribute_reader(const dataset& file, const file_variable& of) : file_(file), of_(of) {}

  [[noreturn]] void refuse(const std::string& name, std::string_view cause) const {
    file_.refuse(fmt::format("{}:{} {}", of_.name, name, cause));
  }

  int type_of(const std::string& name) const {
    return of_.attributes.contains(name) ? of_.attributes.at(name).type : NC_NAT;
  }

  /// Empty if there is no such attribute. Some writers give a number as text.
  std::vector<double> numbers(const std::string& name, std::size_t count = 0) const {
    if (type_of(name) == NC_NAT) return {};
    std::vector<double> found = of_.attributes.at(name).numbers;
    for (const std::string& word : of_.names_in(name)) {
      const std::optional<double> number = parse_number<double>(word);
      if (!number) refuse(name, fmt::format("is '{}', which is no number", of_.text(name)));
      found.push_back(*number);
    }
    if (count != 0 && found.size() != count) refuse(name, fmt::format("needs {} number(s)", count));
    return found;
  }

private:
  const dataset& file_;
  const file_variable& of_;
};

}  // namespace

encoding::encoding(const dataset& file, const file_variable& of) {
  const attribute_reader read{file, of};
  const bool is_unsigned = !is_real_type(of.type) && is_among(of.text("_Unsigned"), "true");
  type = type_in_memory(of.type, is_unsigned);
  for (auto [name, into] :
       {std::pair{"scale_factor", &unpack.scale}, {"add_offset", &unpack.offset}}) {
    for (const double given : read.numbers(name, 1)) *into = given;
    if (!std::isfinite(*into) || unpack.scale == 0) read.refuse(name, fmt::format("is {}", *into));
    if (read.type_of(name) == NC_FLOAT) precision = std::numeric_limits<float>::epsilon();
  }

  const auto stored = [&](const char* name, std::size_t count) {
    std::vector<double> values = read.numbers(name, count);
    for (double& value : values) value = is_unsigned ? as_unsigned(value, type) : value;
    return values;
  };
  marks = stored("_FillValue", 0);
  if (marks.empty() && !is_unsigned) marks = default_fill(of.type);
  for (const double mark : stored("missing_value", 0)) marks.push_back(mark);
  if (of.type == NC_FLOAT) std::ranges::transform(marks, marks.begin(), nearest_float);

  // Against the conventions, reanalyses bound packed integers by unpacked reals.
  const auto bound = [&](const char* name, double value, bool is_low) {
    if (is_real_type(read.type_of(name)) && !is_real_type(of.type)) {
      value = std::round(unpack.inverse(value));
      is_low = is_low == (unpack.scale > 0);
    }
    if (!std::isnan(value)) (is_low ? valid.low : valid.high) = value;
  };
  for (const double low : stored("valid_min", 1)) bound("valid_min", low, true);
  for (const double high : stored("valid_max", 1)) bound("valid_max", high, false);
  if (const std::vector<double> ends = stored("valid_range", 2); !ends.empty()) {
    bound("valid_range", ends[0], true);
    bound("valid_range", ends[1], false);
  }
  if (valid.low > valid.high) read.refuse("valid_range", "is empty");
}

stored_range encoding::at_or_above(double value) const {
  const double slack = precision * (std::abs(value - unpack.offset) + std::abs(unpack.offset));
  const bool is_packed = unpack.scale != 1 || unpack.offset != 0;
  stored_range range;
  // A float is rounded to the nearest by `typed_range`.
  const bool needs_slack = is_packed || !std::holds_alternative<float>(type);
  (unpack.scale > 0 ? range.low : range.high) = unpack.inverse(value - (needs_slack ? slack : 0));
  return range;
}

std::vector<double> read_unpacked(const dataset& file, file_variable from,
                                  std::optional<double> fill) {
  // Those of coordinates are often stale, as after longitudes were shifted.
  std::erase_if(from.attributes, [](const auto& each) { return each.first.starts_with("valid_"); });
  const encoding rules{file, from};
  std::vector<double> values = file.read_all(from);
  for (double& value : values) {
    value = as_unsigned(value, rules.type);
    const bool is_missing = std::isnan(value) || std::ranges::count(rules.marks, value) != 0;
    value = fill && is_missing ? *fill : value * rules.unpack.scale + rules.unpack.offset;
  }
  return values;
}

}  // namespace throng::detail
