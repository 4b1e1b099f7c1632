#include "test/cli/sweep/fixtures.hpp"

#include <doctest/doctest.h>

#include "throng/io/tables/sheet.hpp"

namespace throng::cli::test {

table table_in(const std::string& path) {
  const detail::sheet cells(path, [](std::string_view name) { return name == "run"; });
  table rows(cells.rows());
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    for (std::size_t column = 0; column < cells.header().size(); ++column) {
      rows[row][cells.header()[column]] = cells.text(row, column);
    }
    rows[row].erase("seconds");
  }
  return rows;
}

words column_of(const table& rows, const std::string& name) {
  words cells;
  for (const auto& row : rows) cells.push_back(row.at(name));
  return cells;
}

table swept::rows_after(const words& flags) const {
  const process_result result = run(flags);
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return rows();
}

}  // namespace throng::cli::test
