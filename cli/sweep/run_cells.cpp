#include "throng/cli/sweep/run_cells.hpp"

#include <algorithm>

#include "throng/engine/arguments.hpp"

namespace throng::cli::sweep {
namespace {

constexpr std::string_view taken_names[] = {"run",    "replicate", "queue", "label", "digest",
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
  if (matrix.has_labels()) table.add_text("label");
  if (matrix.has_queues()) table.add_text("queue");
}

void add_run_cells(detail::csv_writer& table, const run_matrix& matrix, std::uint64_t run) {
  for (const std::uint64_t number : {run, matrix.replicate_of(run), matrix.seed_of(run)}) {
    table.add_number(number);
  }
  matrix.for_each_value(run, std::bind_front(add_value, std::ref(table)));
  if (matrix.has_labels()) table.add_text(matrix.label_of(run));
  if (matrix.has_queues()) table.add_text(matrix.queue_of(run));
}

}  // namespace throng::cli::sweep
