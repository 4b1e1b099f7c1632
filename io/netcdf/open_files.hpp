#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "throng/io/netcdf/dataset.hpp"

namespace throng::detail {

/// Opens files for readers on several threads. Each gets a classic file to itself, so that the
/// library's buffer stays in one core's cache. They share a NetCDF-4 file, as HDF5 would share its
/// chunk cache anyway.
class open_files {
public:
  std::shared_ptr<const dataset> open(const std::string& path) {
    const std::scoped_lock lock{mutex_};
    if (auto found = shared_[path].lock()) return found;
    auto file = std::make_shared<const dataset>(path);
    if (!file->is_classic()) shared_[path] = file;
    return file;
  }

private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const dataset>> shared_;
};

}  // namespace throng::detail
