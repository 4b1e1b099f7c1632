// Reads files from start to end and does nothing with them: as bytes, or a variable and its
// coordinates through the NetCDF library, in its own type and a chunk or a record at a time.
// Usage: read_netcdf VARIABLE|--bytes FILE...

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <span>
#include <string_view>
#include <vector>

#include <netcdf.h>

namespace {

void check(int status) {
  if (status == NC_NOERR) return;
  std::cerr << nc_strerror(status) << '\n';
  std::exit(1);
}

void read_bytes(const char* path) {
  std::ifstream file{path, std::ios::binary};
  std::vector<char> buffer(1 << 18);
  while (file.read(buffer.data(), std::ssize(buffer))) {
  }
  if (!file.eof()) check(NC_EIO);
}

void read_variable(const char* path, const char* name) {
  int file = 0;
  int variable = 0;
  int dimensions[3] = {};
  int rank = 0;
  int storage = 0;
  std::size_t buffer_bytes = 1 << 18;
  check(nc__open(path, NC_NOWRITE | NC_SHARE, &buffer_bytes, &file));
  check(nc_inq_varid(file, name, &variable));
  check(nc_inq_varndims(file, variable, &rank));
  if (rank != 3) check(NC_EINVAL);
  check(nc_inq_vardimid(file, variable, dimensions));
  std::size_t sides[3] = {};
  for (int axis = 0; axis != 3; ++axis) check(nc_inq_dimlen(file, dimensions[axis], &sides[axis]));
  for (int axis = 0; axis != 3; ++axis) {
    char axis_name[NC_MAX_NAME + 1] = {};
    int coordinates = 0;
    check(nc_inq_dimname(file, dimensions[axis], axis_name));
    check(nc_inq_varid(file, axis_name, &coordinates));
    check(nc_get_var_double(file, coordinates, std::vector<double>(sides[axis]).data()));
  }
  std::size_t piece[3] = {};
  check(nc_inq_var_chunking(file, variable, &storage, piece));
  if (storage != NC_CHUNKED) {
    std::ranges::copy(sides, piece);
    piece[0] = 1;
  }

  std::vector<double> buffer(piece[0] * piece[1] * piece[2]);
  std::size_t at[3] = {};
  for (at[0] = 0; at[0] < sides[0]; at[0] += piece[0]) {
    for (at[1] = 0; at[1] < sides[1]; at[1] += piece[1]) {
      for (at[2] = 0; at[2] < sides[2]; at[2] += piece[2]) {
        std::size_t count[3] = {};
        for (int axis = 0; axis != 3; ++axis)
          count[axis] = std::min(piece[axis], sides[axis] - at[axis]);
        check(nc_get_vara(file, variable, at, count, buffer.data()));
      }
    }
  }
  check(nc_close(file));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) check(NC_EINVAL);
  for (const char* path : std::span{argv + 2, argv + argc}) {
    std::string_view{argv[1]} == "--bytes" ? read_bytes(path) : read_variable(path, argv[1]);
  }
}
