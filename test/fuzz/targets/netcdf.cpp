// The header of a classic file, or else units of time, a calendar and a number on such an axis.

#include <cstdlib>

#include "test/fuzz/target.hpp"
#include "throng/io/netcdf/classic_header.hpp"
#include "throng/io/netcdf/time_units.hpp"
#include "throng/io/netcdf/units.hpp"

namespace throng::test {
namespace {

void fuzz_classic_header(std::string_view file) {
  const auto records = detail::read_classic_header(saved_as("data.nc", file));
  if (!records || records->count == 0) return;
  expect(records->count <= file.size() && records->bytes_each <= file.size());
  for (const auto& [variable, offset] : records->offsets) expect(offset < file.size());
}

void fuzz_units(std::string_view input) {
  const std::string_view units = take_part(input);
  if (detail::conversion(units, "K")) return;
  const detail::time_units clock{units, take_part(input)};
  const std::int64_t moment = clock.moment_of(std::strtod(std::string{input}.c_str(), nullptr));
  const calendar_date date = clock.date_of(moment);
  const std::int64_t since_midnight = moment - clock.calendar().day_number(date) * 86'400;
  expect(since_midnight >= 0 && since_midnight < 86'400);
}

const bool netcdf = add_fuzz_target([](std::string_view input) {
  input.starts_with("CDF") ? fuzz_classic_header(input) : fuzz_units(input);
});

}  // namespace
}  // namespace throng::test
