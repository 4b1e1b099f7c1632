#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "throng/io/netcdf/piece_reader.hpp"
#include "throng/io/netcdf/series.hpp"

namespace throng::detail {

/// Some of a series' values, row by row and of the part's stored type. They may be changed.
struct stored_piece {
  const series_part& part;
  array_box box;
  void* values;
};

/// Streams the values of a series, for any number of threads at once.
class series_reader {
public:
  /// Calls `take` for pieces that cover the box.
  void read(const variable_series& from, const array_box& box,
            function_ref<void(const stored_piece&)> take);

private:
  std::unique_ptr<piece_reader> borrow();
  void give_back(std::unique_ptr<piece_reader> reader);

  open_files files_;
  std::mutex mutex_;
  /// Each still has its last file open.
  std::vector<std::unique_ptr<piece_reader>> idle_;
};

}  // namespace throng::detail
