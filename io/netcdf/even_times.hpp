#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "throng/io/netcdf/dataset.hpp"

// A classic file may keep each time beside that time's data. Fetching them all first takes longer
// from a disk than reading the data does. So times that a sample shows to be evenly spaced are
// presumed to be, and each is checked when its data is read.
namespace throng::detail {

/// As `dataset::read_all`, for times or their bounds.
std::vector<double> read_or_presume(const dataset& file, const file_variable& times);

/// Refuses the file unless its times from `first` on are as they were presumed.
void require_as_presumed(const dataset& file, const file_variable& times, std::size_t first,
                         std::span<const double> presumed);

}  // namespace throng::detail
