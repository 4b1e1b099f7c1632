#include "throng/cli/sweep/brief.hpp"

#include "throng/engine/rehearsal.hpp"

namespace throng::cli::sweep {

namespace {

model_description declared_for(const named_model& model, const sweep_request& asked,
                               const run_matrix& matrix) {
  std::vector<argument> first = asked.common.options.arguments;
  matrix.for_each_value(0, [&](const variable& varied, const std::string& value) {
    if (!value.empty() && find_flag(varied.name()) == nullptr)
      first.push_back({varied.name(), value});
  });
  return detail::rehearsal{model.build, std::move(first)}.declared;
}

}  // namespace

brief::brief(const invocation& called, const named_model& chosen,
             std::span<const std::string_view> words)
    : call(called),
      model(chosen),
      asked(read_sweep_request(model, words)),
      matrix(matrix_for(model, asked)),
      declared(declared_for(model, asked, matrix)),
      inputs(asked, matrix, declared) {
  if (!asked.common.out) throw input_error("a sweep needs --out DIR, for its tables");
}

}  // namespace throng::cli::sweep
