#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "throng/io/netcdf/netcdf.hpp"
#include "throng/throng.hpp"

namespace examples {

/// Years, both ends included.
struct period {
  int first = 0;
  int last = 0;

  bool holds(int year) const { return first <= year && year <= last; }
};

/// What `climate` is asked, and of which data.
struct study {
  throng::days_at_or_above warm_days;
  /// Says what is counted.
  std::string subject;
  period baseline;
  period reference;
  period trend;
  double central_share;
  int start;
  int horizon;
  /// Half the confidence interval of a slope in standard errors, by the years in the fit.
  std::vector<double> widths;

  /// The years of the three periods that the files lack.
  std::int64_t lacking_years() const;
};

/// Declares the parameters and opens the files. Refuses periods that have too few years in them.
study declare_study(throng::model& m);

}  // namespace examples
