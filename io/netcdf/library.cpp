#include "throng/io/netcdf/library.hpp"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <thread>
#include <utility>

#include <dlfcn.h>
#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

[[noreturn]] void throw_not_loaded() {
  throw input_error(fmt::format("NetCDF files need the NetCDF library: {}", ::dlerror()));
}

void* netcdf_library() {
  static void* const handle = [] {
    void* const loaded = ::dlopen(THRONG_NETCDF_SONAME, RTLD_LAZY | RTLD_LOCAL);
    if (loaded == nullptr) throw_not_loaded();
    return loaded;
  }();
  return handle;
}

/// HDF5 prints even the errors that NetCDF expects, which turns that off for its first thread only.
void silence_hdf5() {
  using set_printer = int (*)(std::int64_t stack, void* printer, void* its_data);
  if (void* const found = ::dlsym(netcdf_library(), "H5Eset_auto2")) {
    reinterpret_cast<set_printer>(found)(0, nullptr, nullptr);
  }
}

/// A reader lets go for less time than a sleeping thread takes to wake, so the next waits awake.
std::unique_lock<std::mutex> lock_soon(std::mutex& mutex) {
  using std::chrono::steady_clock;
  constexpr std::chrono::microseconds patience{500};
  for (const auto limit = steady_clock::now() + patience; steady_clock::now() < limit;) {
    if (std::unique_lock lock{mutex, std::try_to_lock}) return lock;
    std::this_thread::yield();
  }
  return std::unique_lock{mutex};
}

}  // namespace

void* netcdf_symbol(const char* name) {
  void* const found = ::dlsym(netcdf_library(), name);
  if (found == nullptr) throw_not_loaded();
  return found;
}

std::unique_lock<std::mutex> lock_netcdf() {
  static std::mutex one_at_a_time;
  std::unique_lock lock = lock_soon(one_at_a_time);
  thread_local bool is_silenced = false;
  if (!std::exchange(is_silenced, true)) silence_hdf5();
  return lock;
}

// A URL starts with its scheme and has two slashes in a row.
std::string local_path(const std::string& path) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
}

}  // namespace throng::detail
