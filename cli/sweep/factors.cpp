#include "throng/cli/sweep/factors.hpp"

#include <cmath>

#include <fmt/format.h>

#include "throng/cli/request/flags.hpp"
#include "throng/cli/sweep/flags.hpp"
#include "throng/cli/system/text.hpp"
#include "throng/engine/arguments.hpp"
#include "throng/support/parse_number.hpp"
#include "throng/support/spelling.hpp"

namespace throng::cli::sweep {

void variable::add(std::string value) {
  // pandas and spreadsheets write counts such as 8000.0 and 1e+06.
  if (declared.placeholder == "N" && value.find_first_of(".eE") != value.npos) {
    const double number = detail::parse_number<double>(value).value_or(0.5);
    if (number == std::trunc(number) && std::abs(number) < 0x1p53) {
      value = fmt::to_string(static_cast<std::int64_t>(number));
    }
  }
  values.push_back(value.empty() ? value : detail::usual_spelling(declared, value));
}

std::vector<variable> variables_of(const model_description& model) {
  std::vector<variable> known;
  for (const parameter_description& parameter : model.parameters) known.push_back({parameter});
  for (const flag& row : flags()) {
    if (row.get == nullptr || is_about_records(row.name)) continue;
    known.push_back({{.name = std::string{row.name},
                      .placeholder = std::string{row.placeholder},
                      .default_value = to_text(row.get({}), ""),
                      .help = ""}});
  }
  return known;
}

std::string hint_at_variable(std::string_view name, std::span<const variable> known) {
  std::vector<std::string> names;
  for (const variable& each : known) names.push_back(each.name());
  if (std::string near = detail::suggestion(name, names); !near.empty()) return near;
  std::erase_if(names, find_flag);
  return names.empty() ? "" : "; the parameters are " + joined(names, ", ");
}

}  // namespace throng::cli::sweep
