#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "throng/cli/request/blame.hpp"
#include "throng/cli/request/checks.hpp"
#include "throng/cli/request/command_line.hpp"
#include "throng/cli/request/objector.hpp"
#include "throng/cli/sweep/run_matrix.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/engine/rehearsal.hpp"
#include "throng/support/parse_number.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli::sweep {
namespace {

using detail::rehearsal;

argument argument_at(const variable& varied, std::size_t level) {
  return {varied.name(), varied.values[level], varied.origin(level)};
}

/// If the model takes these, it takes all. A parameter's numbers lie in one range, and a file is
/// judged by the runs that read it.
std::vector<std::size_t> telling_levels(const variable& varied) {
  std::vector<std::size_t> levels;
  std::set<std::string_view> seen;
  std::optional<std::pair<double, std::size_t>> least, most;
  for (std::size_t level = 0; level < varied.values.size(); ++level) {
    const std::string& text = varied.values[level];
    if (text.empty()) continue;
    std::error_code ignored;
    if (!varied.is_numeric()) {
      if (seen.insert(text).second && !std::filesystem::exists(text, ignored))
        levels.push_back(level);
      continue;
    }
    const std::optional<double> number = detail::parse_number<double>(text);
    const bool is_fraction = text.find_first_not_of("-0123456789") != text.npos;
    if (!number || std::isnan(*number) || (is_fraction && varied.declared.placeholder == "N"))
      return {level};
    if (!least || *number < least->first) least = {*number, level};
    if (!most || *number > most->first) most = {*number, level};
  }
  if (least) levels = {least->second, most->second};
  return levels;
}

class screener {
public:
  screener(const named_model& model, const request& common) : model_(model), common_(common) {}

  /// The parameters that the flags and the first value of each variable lead to.
  model_description declared() const { return try_out(firsts_).declared; }

  void add(const factor& read) {
    for (const variable& varied : read.variables) {
      const argument* fixed = last_named(common_.given, varied.name());
      if (fixed != nullptr && is_typed(*fixed)) {
        throw input_error(fixed->origin + ": it is varied, and so cannot be fixed too");
      }
      if (find_flag(varied.name()) != nullptr || varied.values[0].empty()) continue;
      firsts_.push_back(argument_at(varied, 0));
    }
  }

  void check_common() const {
    const rehearsal trial = try_out(firsts_);
    check_parameter_names(trial.declared);
    // A varied name is judged by its reader.
    const std::optional<argument>& unknown = trial.undeclared;
    if (!unknown || last_named(common_.options.arguments, unknown->name) == nullptr) return;
    std::vector<std::string> names;
    for (const auto& row : sweep_flags()) names.emplace_back(row.name);
    if (const std::string near = detail::suggestion(unknown->name, names, "--"); !near.empty()) {
      throw input_error(unknown->origin + ": unknown here" + near);
    }
    throw input_error(explain(unknown_parameter("", unknown->name, trial.declared), common_));
  }

  void check(const variable& varied) const {
    if (const flag* row = find_flag(varied.name())) return check_flag(*row, varied);
    for (const std::size_t level : telling_levels(varied)) {
      std::vector<argument> cells = firsts_;
      cells.push_back(argument_at(varied, level));
      try_out(cells);
    }
  }

private:
  static void check_flag(const flag& row, const variable& varied) {
    request scratch;
    for (std::size_t level = 0; level < varied.values.size(); ++level) {
      if (!varied.values[level].empty()) row.set(scratch, argument_at(varied, level));
    }
  }

  /// Throws only if a single value is at fault. Anything else is for the runs to find and record.
  rehearsal try_out(const std::vector<argument>& cells) const {
    std::vector<argument> all = common_.options.arguments;
    all.insert(all.end(), cells.begin(), cells.end());
    rehearsal trial(model_.build, all);
    require_good_values(trial, all, cells);
    return trial;
  }

  const named_model& model_;
  const request& common_;
  std::vector<argument> firsts_;
};

/// Before any range is listed, which takes seconds for the longest.
void require_few_runs(const sweep_request& asked, std::uint64_t design_rows) {
  double runs = static_cast<double>(asked.replicates) * static_cast<double>(design_rows);
  for (const argument& given : asked.varied) runs *= static_cast<double>(count_levels(given));
  if (runs <= max_runs) return;
  throw input_error(fmt::format("a sweep has at most {}", counted(max_runs, "run")));
}

}  // namespace

run_matrix matrix_for(const named_model& model, const sweep_request& asked) {
  screener screen(model, asked.common);
  std::vector<factor> factors;
  // A model may declare a parameter only once it has been given another.
  const auto known = [&] { return variables_of(screen.declared()); };
  if (asked.design) screen.add(factors.emplace_back(read_design(*asked.design, known())));
  require_few_runs(asked, factors.empty() ? 1 : factors.front().levels);
  for (const argument& given : asked.varied) {
    screen.add(factors.emplace_back(read_varied(given, known())));
  }
  screen.check_common();
  run_matrix matrix(std::move(factors), asked);
  for (const factor& each : matrix.factors()) {
    for (const variable& varied : each.variables) screen.check(varied);
  }
  return matrix;
}

}  // namespace throng::cli::sweep
