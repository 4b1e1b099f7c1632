#pragma once

#include <mutex>
#include <string>

namespace throng::detail {

/// Loads the NetCDF library on first use: with HDF5, curl and the rest, linking it would cost every
/// run 11 ms and 10 MB. Throws `input_error` if it is not installed.
void* netcdf_symbol(const char* name);

/// The library is not thread-safe, so each call holds this.
[[nodiscard]] std::unique_lock<std::mutex> lock_netcdf();

/// A spelling of the path that the library cannot take for a URL.
std::string local_path(const std::string& path);

}  // namespace throng::detail

/// Calls a function that `netcdf.h` declares.
#define THRONG_NETCDF(function, ...)                                                         \
  [&] {                                                                                      \
    static const auto call =                                                                 \
        reinterpret_cast<decltype(&(function))>(::throng::detail::netcdf_symbol(#function)); \
    const auto lock = ::throng::detail::lock_netcdf();                                       \
    return call(__VA_ARGS__);                                                                \
  }()
