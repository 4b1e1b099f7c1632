#pragma once

#include <string>

#include "throng/io/netcdf/classic_header.hpp"

namespace throng::detail {

/// Has the system fetch, all at once, the pages on which a variable starts in each record. Times
/// lie there between the data, and waiting for each in turn takes as long as reading the file.
void prefetch_scattered(const std::string& path, const record_layout& records, int variable);

}  // namespace throng::detail
