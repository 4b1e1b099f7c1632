#include "throng/io/netcdf/dataset.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <sstream>

#include <fmt/format.h>
#include <netcdf.h>

#include "throng/io/netcdf/library.hpp"
#include "throng/io/netcdf/prefetch.hpp"
#include "throng/io/text/text_scan.hpp"
#include "throng/support/errors.hpp"
#include "throng/support/memory.hpp"

namespace throng::detail {
namespace {

/// The library reads a classic file 8 KiB at a time unless it is told otherwise.
constexpr std::size_t classic_buffer_bytes = 1 << 18;

bool is_number_type(int type) { return type >= NC_BYTE && type <= NC_UINT64 && type != NC_CHAR; }

}  // namespace

bool file_variable::is_numeric() const { return is_number_type(type); }

std::string file_variable::text(const std::string& attribute) const {
  const auto found = attributes.find(attribute);
  return found != attributes.end() ? found->second.text : "";
}

std::vector<std::string> file_variable::names_in(const std::string& attribute) const {
  std::istringstream words{text(attribute)};
  return {std::istream_iterator<std::string>{words}, {}};
}

dataset::dataset(std::string path) : path_(std::move(path)) {
  if (std::error_code error; !std::filesystem::is_regular_file(path_, error)) {
    if (path_.find("://") != path_.npos) refuse("only local files are read; download it first");
    refuse("cannot read: " + (error ? error.message() : "it is not a regular file"));
  }
  records_ = read_classic_header(path_);
  const std::string local = local_path(path_);
  std::size_t buffer_bytes = classic_buffer_bytes;
  // Without NC_SHARE it would fill that buffer for each time coordinate, and so read all the file.
  check(THRONG_NETCDF(nc__open, local.c_str(), NC_NOWRITE | NC_SHARE, &buffer_bytes, &id_));
  try {
    int count = 0;
    check(THRONG_NETCDF(nc_inq_nvars, id_, &count));
    for (int variable = 0; variable != count; ++variable) variables_.push_back(describe(variable));
  } catch (...) {
    THRONG_NETCDF(nc_close, id_);
    throw;
  }
}

dataset::~dataset() { THRONG_NETCDF(nc_close, id_); }

void dataset::refuse(const std::string& cause) const {
  throw input_error(fmt::format("{}: {}", path_, cause));
}

void dataset::check(int status) const {
  if (status == NC_NOERR) return;
  if (status == NC_ENOTNC) refuse("not a NetCDF file");
  if (status == NC_EHDFERR) refuse("the NetCDF-4 file is damaged, cut short or being written");
  refuse(fmt::format("cannot read: {}", THRONG_NETCDF(nc_strerror, status)));
}

const file_variable* dataset::find(const std::string& name) const {
  const auto found = std::ranges::find(variables_, name, &file_variable::name);
  return found != variables_.end() && found->is_numeric() ? &*found : nullptr;
}

file_variable dataset::describe(int variable) const {
  file_variable found;
  found.id = variable;
  char name[NC_MAX_NAME + 1] = {};
  int rank = 0;
  int attributes = 0;
  check(THRONG_NETCDF(nc_inq_var, id_, variable, name, &found.type, &rank, nullptr, &attributes));
  found.name = name;

  std::vector<int> ids(static_cast<std::size_t>(rank));
  std::vector<std::size_t> chunks(ids.size());
  int storage = NC_CONTIGUOUS;
  check(THRONG_NETCDF(nc_inq_vardimid, id_, variable, ids.data()));
  check(THRONG_NETCDF(nc_inq_var_chunking, id_, variable, &storage, chunks.data()));
  for (std::size_t nth = 0; nth != ids.size(); ++nth) {
    std::size_t length = 0;
    check(THRONG_NETCDF(nc_inq_dim, id_, ids[nth], name, &length));
    found.dimensions.push_back({name, length, storage == NC_CHUNKED ? chunks[nth] : 0});
  }
  for (int nth = 0; nth != attributes; ++nth) {
    check(THRONG_NETCDF(nc_inq_attname, id_, variable, nth, name));
    found.attributes[name] = read_attribute(variable, name);
  }
  return found;
}

file_attribute dataset::read_attribute(int variable, const char* name) const {
  file_attribute found;
  std::size_t length = 0;
  check(THRONG_NETCDF(nc_inq_att, id_, variable, name, &found.type, &length));
  if (length == 0) return found;
  if (found.type == NC_CHAR) {
    std::string letters(length, '\0');
    check(THRONG_NETCDF(nc_get_att_text, id_, variable, name, letters.data()));
    found.text = trimmed(letters);
  } else if (found.type == NC_STRING) {
    std::vector<char*> strings(length);
    check(THRONG_NETCDF(nc_get_att_string, id_, variable, name, strings.data()));
    if (strings.front() != nullptr) found.text = trimmed(strings.front());
    THRONG_NETCDF(nc_free_string, length, strings.data());
  } else if (is_number_type(found.type)) {
    found.numbers.resize(length);
    check(THRONG_NETCDF(nc_get_att_double, id_, variable, name, found.numbers.data()));
  }
  return found;
}

void dataset::read(const file_variable& from, std::span<const std::size_t> start,
                   std::span<const std::size_t> count, void* values, bool as_doubles) const {
  check(as_doubles ? THRONG_NETCDF(nc_get_vara_double, id_, from.id, start.data(), count.data(),
                                   static_cast<double*>(values))
                   : THRONG_NETCDF(nc_get_vara, id_, from.id, start.data(), count.data(), values));
}

std::vector<double> dataset::read_all(const file_variable& from) const {
  std::vector<std::size_t> start;
  std::vector<std::size_t> count;
  double total = 1;
  for (const file_dimension& each : from.dimensions) {
    start.push_back(0);
    total *= static_cast<double>(count.emplace_back(each.length));
  }
  require_memory(total * sizeof(double), path_ + ": " + from.name);
  std::vector<double> values(static_cast<std::size_t>(total));
  if (records_) prefetch_scattered(path_, *records_, from.id);
  if (!values.empty()) read(from, start, count, values.data(), true);
  return values;
}

void dataset::set_chunk_cache(const file_variable& of, std::size_t bytes) const {
  constexpr std::size_t slots = 4133;  // A prime, as HDF5 advises.
  check(THRONG_NETCDF(nc_set_var_chunk_cache, id_, of.id, bytes, slots, 0.0F));
}

}  // namespace throng::detail
