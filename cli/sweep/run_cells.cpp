#include "throng/cli/sweep/run_cells.hpp"

#include <algorithm>

#include "throng/engine/arguments.hpp"
#include "throng/support/parse_number.hpp"

namespace throng::cli::sweep {
namespace {

constexpr std::string_view taken_names[] = {"run",    "replicate", "queue", "digest",
                                            "status", "seconds",   "error", "step"};

void add_value(detail::csv_writer& table, const variable& varied, const std::string& value) {
  const auto real =
      varied.declared.placeholder == "X" ? detail::parse_number<double>(value) : std::nullopt;
  real ? table.add_number(*real) : table.add_text(value);
}

}  // namespace

void add_run_header(detail::csv_writer& table, const run_matrix& matrix) {
  for (const char* name : {"run", "replicate", "seed"}) table.add_text(name);
  matrix.for_each_value(0, [&](const variable& varied, const std::string&) {
    const bool is_taken = std::ranges::count(taken_names, varied.name()) != 0;
    table.add_text((is_taken ? "parameter." : "") + varied.name());
  });
  matrix.for_each_remark(0, [&](std::string_view name, std::string_view) { table.add_text(name); });
}

void add_run_cells(detail::csv_writer& table, const run_matrix& matrix, std::uint64_t run) {
  for (const std::uint64_t number : {run, matrix.replicate_of(run), matrix.seed_of(run)}) {
    table.add_number(number);
  }
  matrix.for_each_value(run, std::bind_front(add_value, std::ref(table)));
  matrix.for_each_remark(run,
                         [&](std::string_view, std::string_view text) { table.add_text(text); });
}

}  // namespace throng::cli::sweep
