// Time of emergence: the year in which warming takes a place's count of warm days out of the range
// that it used to have. There is a place for each (x, y, year), and an agent for each (x, y) that
// walks through the years, one in each step.

#include <algorithm>
#include <cmath>

#include "examples/climate/statistics.hpp"
#include "examples/climate/study.hpp"
#include "examples/models.hpp"

using namespace throng;

namespace examples {
namespace {

struct site_year : place {
  static constexpr std::size_t dimensions = 3;
  static constexpr std::int16_t missing = -1;
  std::int16_t warm_days = missing;
  THRONG_STATE(site_year, warm_days)

  void take(double count) {
    warm_days = std::isnan(count) ? missing : static_cast<std::int16_t>(count);
  }
};

struct chronicler : agent<site_year> {
  std::vector<std::int16_t> baseline;
  bounds usual{NAN, NAN};
  std::int32_t reference_days = 0;
  std::int32_t reference_years = 0;
  line_fit trend;
  THRONG_STATE(chronicler, baseline, usual, reference_days, reference_years, trend)

  void walk(agent_context<site_year>& self, const study& plan) {
    const int year = plan.warm_days.first_year() + self.position().z;
    if (const std::int16_t days = self.here().warm_days; days != site_year::missing) {
      if (plan.baseline.holds(year)) baseline.push_back(days);
      if (plan.trend.holds(year)) trend.add(year, days);
      if (plan.reference.holds(year)) {
        reference_days += days;
        ++reference_years;
      }
    }
    const bool is_last = year == plan.warm_days.last_year();
    if (!baseline.empty() && (year == plan.baseline.last || is_last)) {
      usual = central_bounds(baseline, plan.central_share);
      baseline = std::vector<std::int16_t>{};
    }
    if (!is_last) self.migrate({0, 0, 1});
  }

  double lower_bound() const { return usual.lower; }
  double upper_bound() const { return usual.upper; }
  double mean() const {
    return reference_years != 0 ? 1.0 * reference_days / reference_years : NAN;
  }

  /// With `side` 0 the trend, and with -1 and 1 the ends of its confidence interval.
  double slope(const study& plan, int side) const {
    return trend.slope() +
           side * plan.widths[static_cast<std::size_t>(trend.n)] * trend.slope_error();
  }

  /// The first year in which the line with that slope is above the upper bound; NaN for none.
  double emergence(const study& plan, int side) const {
    const double rise = slope(plan, side);
    // A line that only touches the bound is not above it, however it is rounded.
    const double gap = usual.upper - mean() + 1e-9;
    if (std::isnan(rise) || (gap >= 0 && rise <= 0)) return NAN;
    const double years = gap < 0 ? 0 : std::floor(gap / rise) + 1;
    return years < plan.horizon ? plan.start + years : NAN;
  }
};

std::vector<point3> first_year_of(const extents& sides) {
  std::vector<point3> all;
  for (std::int32_t y = 0; y != sides[1]; ++y) {
    for (std::int32_t x = 0; x != sides[0]; ++x) all.push_back({x, y, 0});
  }
  return all;
}

double median(std::vector<float> years) {
  std::erase_if(years, [](float year) { return std::isnan(year); });
  if (years.empty()) return NAN;
  std::ranges::sort(years);
  return (years[(years.size() - 1) / 2] + years[years.size() / 2]) / 2.0;
}

void write_maps(const std::string& path, const study& plan, const agents<chronicler>& all) {
  const auto year_map = [&](const char* name, int side, const char* meaning) {
    const auto year = [&plan, side](const chronicler& one) { return one.emergence(plan, side); };
    return netcdf_layer{name, all, year, {{"long_name", meaning}}};
  };
  const auto day_map = [&](const char* name, auto term, const char* meaning) {
    return netcdf_layer{name, all, term, {{"long_name", meaning}, {"units", "day"}}};
  };
  const auto slope = [&](const chronicler& one) { return one.slope(plan, 0); };
  write_netcdf(path, plan.warm_days.grid(),
               {year_map("emergence", 0, "year of emergence by the trend"),
                year_map("emergence_early", 1, "year of emergence by the trend's upper limit"),
                year_map("emergence_late", -1, "year of emergence by the trend's lower limit"),
                {"slope", all, slope, {{"long_name", "trend"}, {"units", "day year-1"}}},
                day_map("mean", &chronicler::mean, "mean of the reference years"),
                day_map("lower_bound", &chronicler::lower_bound, "lower bound of the baseline"),
                day_map("upper_bound", &chronicler::upper_bound, "upper bound of the baseline")},
               {{"title", "Time of emergence of the " + plan.subject}});
}

}  // namespace

void climate(model& m) {
  const study plan = declare_study(m);
  const auto years = static_cast<std::uint64_t>(plan.warm_days.sides().back());
  m.default_steps(years);

  const auto sites = m.places<site_year>(bounded{plan.warm_days.sides()});
  load(sites, plan.warm_days, &site_year::take);
  const auto chroniclers =
      m.agents<chronicler>(sites, placed_at(first_year_of(plan.warm_days.sides())));
  m.each_step([=] { chroniclers.call_all<&chronicler::walk>(plan); });
  m.stop_when([=, &m] { return m.now() == years; });

  const auto year = [plan](const chronicler& one) {
    return static_cast<float>(one.emergence(plan, 0));
  };
  m.result("emerged", [=] {
    return chroniclers.count([&](const chronicler& one) { return !std::isnan(year(one)); });
  });
  m.result("median_year", [=] { return median(chroniclers.gather(year)); });
  m.result("lacking_years", [=] { return plan.lacking_years(); });
  m.output("emergence.nc", [=](const std::string& path) { write_maps(path, plan, chroniclers); });
}

}  // namespace examples
