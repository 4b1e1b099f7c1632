#include "examples/climate/study.hpp"

#include <algorithm>
#include <sstream>

#include "examples/climate/statistics.hpp"

using namespace throng;

namespace examples {
namespace {

constexpr int last_possible_year = 9999;

period period_parameter(model& m, const std::string& name, const char* usual, const char* help) {
  const std::string text = m.parameter(name, usual, help);
  std::istringstream words{text};
  period years;
  char dash = 0;
  if (words >> years.first >> dash >> years.last && words.eof() && dash == '-' &&
      years.first >= 0 && years.first <= years.last && years.last <= last_possible_year) {
    return years;
  }
  throw input_error("--" + name + ": expected years such as " + usual + ", not '" + text + "'");
}

/// Returns how many the files have.
int require_years(const days_at_or_above& counts, const std::string& name, period years,
                  int least) {
  int found = 0;
  for (int year = years.first; year <= years.last; ++year) found += counts.covers(year) ? 1 : 0;
  if (found >= least) return found;
  std::ostringstream text;
  text << "--" << name << ": the input has " << found << " whole years of " << years.first << '-'
       << years.last << ", and needs " << least << "; it runs from " << counts.first_year()
       << " to " << counts.last_year();
  throw input_error(text.str());
}

}  // namespace

std::int64_t study::lacking_years() const {
  std::int64_t lacking = 0;
  for (int year = 0; year <= last_possible_year; ++year) {
    const bool is_wanted = baseline.holds(year) || reference.holds(year) || trend.holds(year);
    lacking += is_wanted && !warm_days.covers(year) ? 1 : 0;
  }
  return lacking;
}

study declare_study(model& m) {
  const auto files = m.optional_parameter<file_list>("input", "NetCDF files with a value a day");
  const std::string variable = m.parameter("variable", "tasmax", "the variable to read");
  const double threshold = m.parameter("threshold", 18.3, "days at or above this are counted");
  const std::string units = m.parameter("units", "degC", "the units of the threshold");
  const double coverage =
      m.parameter("coverage", 0.0, "the share of a year's days that must have values", {0, 1});
  const period baseline = period_parameter(m, "baseline", "1950-1999", "the years of the bounds");
  const double share = m.parameter("central", 0.6, "the share of them within the bounds", {0, 1});
  const period reference = period_parameter(m, "reference", "1980-2009", "the years of the mean");
  const period trend = period_parameter(m, "trend", "2006-2099", "the years of the trend");
  const double confidence = m.parameter("confidence", 0.9, "of the trend's interval", {0, 0.9999});
  const int start = m.parameter("start", 2001, "the year in which the line is at the mean",
                                {0, last_possible_year});
  const int horizon = m.parameter("horizon", 200, "the years to search from there", {1, 1'000'000});
  if (!files) throw input_error("climate needs --input FILE...");

  const days_at_or_above counts{netcdf_array{*files, variable}.in_units(units), threshold,
                                coverage};
  if (counts.sides().size() != 3) {
    throw input_error(counts.grid().file + ": " + variable +
                      " must vary along x, y and time alone");
  }
  require_years(counts, "baseline", baseline, 1);
  require_years(counts, "reference", reference, 1);
  const int trend_years = require_years(counts, "trend", trend, 3);
  std::ostringstream subject;
  subject << "days a year with " << variable << " at or above " << threshold << ' ' << units;
  return {.warm_days = counts,
          .subject = subject.str(),
          .baseline = baseline,
          .reference = reference,
          .trend = trend,
          .central_share = share,
          .start = start,
          .horizon = horizon,
          .widths = interval_widths(confidence, trend_years)};
}

}  // namespace examples
