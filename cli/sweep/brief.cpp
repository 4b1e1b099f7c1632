#include "throng/cli/sweep/brief.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "throng/engine/rehearsal.hpp"

namespace throng::cli::sweep {
namespace {

std::vector<input_file> inputs_of(const sweep_request& asked, const run_matrix& matrix,
                                  const model_description& declared) {
  std::vector<input_file> files = input_hashes(declared, asked.common.options.arguments);
  for (const factor& each : matrix.factors()) {
    for (const variable& varied : each.variables) {
      if (varied.is_numeric()) continue;
      const model_description only{.parameters = {varied.declared}, .default_steps = {}};
      for (const std::string& value : std::set(varied.values.begin(), varied.values.end())) {
        const argument given{varied.name(), value};
        std::ranges::move(input_hashes(only, {&given, 1}), std::back_inserter(files));
      }
    }
  }
  return files;
}

}  // namespace

brief::brief(const invocation& called, const named_model& chosen,
             std::span<const std::string_view> words)
    : call(called),
      model(chosen),
      asked(read_sweep_request(model, words)),
      matrix(matrix_for(model, asked)),
      declared(detail::rehearsal{model.build, asked.common.options.arguments}.declared),
      inputs(inputs_of(asked, matrix, declared)) {
  if (!asked.common.out) throw input_error("a sweep needs --out DIR, for its tables");
}

}  // namespace throng::cli::sweep
