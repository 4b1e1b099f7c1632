#include "throng/cli/sweep/inputs.hpp"

#include <set>

#include "throng/cli/system/file_hash.hpp"

namespace throng::cli::sweep {
namespace {

std::filesystem::file_time_type time_of(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::last_write_time(path, ignored);
}

}  // namespace

input_set::input_set(const sweep_request& asked, const run_matrix& matrix,
                     const model_description& declared)
    : matrix_(matrix) {
  for (const input_file& found : input_hashes(declared, asked.common.options.arguments)) {
    add(found);
    fixed_.push_back(found.path);
  }
  for (const factor& each : matrix.factors()) {
    for (const variable& varied : each.variables) {
      if (varied.is_numeric()) continue;
      const model_description only{.parameters = {varied.declared}, .default_steps = {}};
      for (const std::string& value : std::set(varied.values.begin(), varied.values.end())) {
        const argument given{varied.name(), value};
        for (const input_file& found : input_hashes(only, {&given, 1})) add(found);
      }
    }
  }
}

void input_set::add(const input_file& found) {
  files_.try_emplace(found.path, file{found.hash, time_of(found.path)});
}

void input_set::for_each_of(std::uint64_t run,
                            detail::function_ref<void(const std::string&)> visit) const {
  for (const std::string& path : fixed_) visit(path);
  matrix_.for_each_value(run, [&](const variable& varied, const std::string& value) {
    if (!varied.is_numeric() && files_.contains(value)) visit(value);
  });
}

void input_set::require_unchanged(std::uint64_t run) const {
  for_each_of(run, [this](const std::string& path) {
    const file& known = files_.at(path);
    const auto now = time_of(path);
    if (now == known.written_at) return;
    if (!std::filesystem::exists(path) || file_hash(path) != known.hash) {
      throw run_error(
          path + " has changed while the sweep ran; put it back, and the same command goes on");
    }
    known.written_at = now;
  });
}

}  // namespace throng::cli::sweep
