#include "throng/cli/sweep/tables.hpp"

#include <cmath>
#include <unordered_map>

#include "throng/cli/sweep/run_cells.hpp"

namespace throng::cli::sweep {
namespace {

using detail::csv_writer;

void write_table(const folder& out, std::string_view name, const auto& fill) {
  out.write(name, [&](detail::output_file& file) {
    csv_writer table([&file](std::string_view rows) { file.write(rows); });
    fill(table);
    table.flush();
  });
}

void add_result_cell(csv_writer& table, const Result& result) {
  if (result.has_integer()) return table.add_number(result.integer());
  if (result.has_large_integer()) return table.add_number(result.large_integer());
  if (result.has_real()) return table.add_number(result.real());
  table.add_text(result.text());
}

void add_seconds(csv_writer& table, double seconds) {
  table.add_number(std::round(seconds * 1e6) / 1e6);
}

const char* status_word(const Outcome& outcome) {
  if (outcome.status() == Outcome::OK) return "ok";
  return outcome.status() == Outcome::CRASHED ? "crashed" : "failed";
}

}  // namespace

void write_runs(const folder& out, const run_matrix& matrix, journal& outcomes) {
  write_table(out, runs_table_name, [&](csv_writer& table) {
    add_run_header(table, matrix);
    std::unordered_map<std::string, std::size_t> column_of;
    for (const std::string& name : outcomes.result_names()) {
      table.add_text("result." + name);
      column_of.emplace(name, column_of.size());
    }
    for (const char* name : {"digest", "status", "seconds", "error"}) table.add_text(name);
    table.end_row();

    std::vector<const Result*> results;
    outcomes.for_each([&](const Outcome& outcome) {
      add_run_cells(table, matrix, outcome.run());
      results.assign(column_of.size(), &Result::default_instance());
      for (const Result& result : outcome.results()) results[column_of.at(result.name())] = &result;
      for (const Result* result : results) add_result_cell(table, *result);
      table.add_text(outcome.digest());
      table.add_text(status_word(outcome));
      outcome.status() == Outcome::OK ? add_seconds(table, outcome.seconds()) : table.add_text("");
      table.add_text(outcome.error());
      table.end_row();
    });
  });
}

void write_timings(const folder& out, journal& outcomes) {
  write_table(out, timings_table_name, [&](csv_writer& table) {
    for (const char* name : {"run", "host", "waited_seconds", "peak_rss_bytes"})
      table.add_text(name);
    table.end_row();
    outcomes.for_each([&](const Outcome& outcome) {
      table.add_number(outcome.run());
      table.add_text(outcome.host());
      add_seconds(table, outcome.waited_seconds());
      outcome.peak_rss_bytes() != 0 ? table.add_number(outcome.peak_rss_bytes())
                                    : table.add_text("");
      table.end_row();
    });
  });
}

}  // namespace throng::cli::sweep
