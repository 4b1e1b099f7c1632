#include <algorithm>
#include <fstream>

#include "throng/cli/sweep/errands.hpp"
#include "throng/cli/sweep/run_cells.hpp"
#include "throng/cli/sweep/tables.hpp"

namespace throng::cli::sweep {
namespace {

/// Reads a row of a table that we wrote, and leaves each cell as it is spelt, in any quotes.
bool read_cells(std::istream& file, std::vector<std::string>& cells) {
  cells.assign(1, "");
  bool is_quoted = false;
  for (std::istreambuf_iterator<char> next(file), end; next != end;) {
    const char letter = *next++;
    if (letter == '"') is_quoted = !is_quoted;
    if (!is_quoted && letter == '\n') return true;
    if (!is_quoted && letter == ',') {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  return false;
}

/// Calls `visit(run, header, file)` for each run that has a series.
void for_each_series(const folder& out, const run_matrix& matrix, const journal& outcomes,
                     const auto& visit) {
  std::vector<std::string> header;
  for (std::uint64_t run = 0; run < matrix.runs(); ++run) {
    if (!outcomes.has_succeeded(run)) continue;
    std::ifstream file(out.path() / run_folders_name / std::to_string(run) / series_table_name);
    if (read_cells(file, header)) visit(run, header, file);
  }
}

std::string text_of_cells(const auto& add) {
  std::string text;
  detail::csv_writer table([&text](std::string_view cells) { text = cells; });
  add(table);
  table.flush();
  return text;
}

}  // namespace

void write_series(const folder& out, const run_matrix& matrix, const journal& outcomes) {
  // What a model observes may depend on its parameters.
  std::vector<std::string> columns;
  for_each_series(out, matrix, outcomes, [&](std::uint64_t, const auto& header, std::istream&) {
    for (const std::string& name : header) {
      if (std::ranges::count(columns, name) == 0) columns.push_back(name);
    }
  });
  if (columns.empty()) return;

  out.write(series_table_name, [&](detail::output_file& joined) {
    std::string row = text_of_cells([&](auto& table) { add_run_header(table, matrix); });
    for (std::string name : columns) {
      row += ',' + (name == "step" ? name : name.insert(name.starts_with('"') ? 1 : 0, "result."));
    }
    joined.write(row + '\n');

    for_each_series(
        out, matrix, outcomes, [&](std::uint64_t run, const auto& header, std::istream& file) {
          const std::string lead =
              text_of_cells([&](auto& table) { add_run_cells(table, matrix, run); });
          std::vector<std::size_t> sources;
          for (const std::string& name : columns) {
            sources.push_back(
                static_cast<std::size_t>(std::ranges::find(header, name) - header.begin()));
          }
          for (std::vector<std::string> cells; read_cells(file, cells);) {
            cells.resize(header.size() + 1);
            row = lead;
            for (const std::size_t source : sources) (row += ',') += cells[source];
            joined.write(row += '\n');
          }
        });
  });
}

}  // namespace throng::cli::sweep
