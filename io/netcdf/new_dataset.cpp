#include "throng/io/netcdf/new_dataset.hpp"

#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <netcdf.h>

#include "throng/io/netcdf/library.hpp"

namespace throng::detail {

new_dataset::new_dataset(std::string path, double most_values) : path_(std::move(path)) {
  // More programs read CDF-2 than CDF-5, but its variables end short of 4 GiB.
  const int format = most_values * sizeof(double) < 0x1p32 ? NC_64BIT_OFFSET : NC_64BIT_DATA;
  const std::string local = local_path(path_);
  check(THRONG_NETCDF(nc_create, local.c_str(), NC_CLOBBER | format, &id_));
  is_open_ = true;
}

new_dataset::~new_dataset() {
  if (is_open_) THRONG_NETCDF(nc_abort, id_);
}

void new_dataset::check(int status, const std::string& subject) const {
  if (status == NC_NOERR) return;
  throw std::runtime_error(fmt::format("{}: {}{}{}", path_, subject, subject.empty() ? "" : ": ",
                                       THRONG_NETCDF(nc_strerror, status)));
}

int new_dataset::add_dimension(const std::string& name, std::size_t length) {
  int dimension = 0;
  check(THRONG_NETCDF(nc_def_dim, id_, name.c_str(), length, &dimension), name);
  return dimension;
}

int new_dataset::add_variable(const std::string& name, std::span<const int> dimensions,
                              const netcdf_attributes& about) {
  int variable = 0;
  check(THRONG_NETCDF(nc_def_var, id_, name.c_str(), NC_DOUBLE, static_cast<int>(dimensions.size()),
                      dimensions.data(), &variable),
        name);
  describe(variable, about);
  return variable;
}

void new_dataset::describe(int variable, const netcdf_attributes& about) {
  for (const auto& attribute : about) {
    const char* const name = attribute.first.c_str();
    if (const auto* text = std::get_if<std::string>(&attribute.second)) {
      check(THRONG_NETCDF(nc_put_att_text, id_, variable, name, text->size(), text->data()), name);
      continue;
    }
    const double* const one = std::get_if<double>(&attribute.second);
    const std::span<const double> numbers =
        one != nullptr ? std::span{one, 1} : std::get<std::vector<double>>(attribute.second);
    check(THRONG_NETCDF(nc_put_att_double, id_, variable, name, NC_DOUBLE, numbers.size(),
                        numbers.data()),
          name);
  }
}

void new_dataset::end_definitions(const netcdf_attributes& about_file) {
  describe(NC_GLOBAL, about_file);
  int earlier_mode = 0;
  check(THRONG_NETCDF(nc_set_fill, id_, NC_NOFILL, &earlier_mode));
  check(THRONG_NETCDF(nc_enddef, id_));
}

void new_dataset::write(int variable, std::span<const double> all) {
  check(THRONG_NETCDF(nc_put_var_double, id_, variable, all.data()));
}

void new_dataset::write(int variable, std::size_t rank, const array_box& box,
                        std::span<const double> values) {
  std::vector<std::size_t> start;
  std::vector<std::size_t> count;
  for (std::size_t axis = rank; axis-- != 0;) {
    start.push_back(static_cast<std::size_t>(box.low[axis]));
    count.push_back(box.side(axis));
  }
  check(
      THRONG_NETCDF(nc_put_vara_double, id_, variable, start.data(), count.data(), values.data()));
}

void new_dataset::close() {
  // Closing alone does not report that the last buffer could not be written.
  check(THRONG_NETCDF(nc_sync, id_));
  is_open_ = false;
  check(THRONG_NETCDF(nc_close, id_));
}

}  // namespace throng::detail
