#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/engine/description.hpp"
#include "throng/schedulers/settings.hpp"

namespace throng::cli::sweep {

/// Something that differs between runs: a parameter of the model, or a flag of `run`.
struct variable {
  parameter_description declared;
  /// One for each level of its factor, in the usual spelling. Empty where it is not given.
  std::vector<std::string> values = {};
  /// Where a level's value was written.
  std::function<std::string(std::size_t level)> origin = {};

  const std::string& name() const { return declared.name; }
  bool is_numeric() const { return declared.placeholder == "N" || declared.placeholder == "X"; }
  void add(std::string value);
};

/// Variables that change together: that of one `--vary`, or the columns of a design.
struct factor {
  std::size_t levels = 0;
  std::vector<variable> variables = {};
  /// One for each level, or none.
  std::vector<std::string> queues = {};
  /// Columns for people, which only come back in the tables.
  std::map<std::string, std::vector<std::string>> remarks = {};
};

/// All that may be varied, with no values yet.
std::vector<variable> variables_of(const model_description& model);

/// "; did you mean 'density'?", or else a list of the parameters.
std::string hint_at_variable(std::string_view name, std::span<const variable> known);

// All throw `input_error`.

/// Of `NAME=A,B,C`, where any item may be a range `FROM:TO:STEP`. It lists none of them.
std::uint64_t count_levels(const argument& given);
/// For one that has been counted.
factor read_varied(const argument& given, std::span<const variable> known);
factor read_design(const std::string& path, std::span<const variable> known);

}  // namespace throng::cli::sweep
