#include "throng/io/tables/sheet_header.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

std::optional<char> declared_separator(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  return take(line, "sep=") && !line.empty() ? std::optional(line[0]) : std::nullopt;
}

}  // namespace

sheet_header find_sheet_header(line_stream& lines,
                               const std::function<bool(std::string_view)>& is_known_column) {
  text_lines ahead(lines.preview(), lines.position().file_name);
  text_lines top = ahead;
  const std::optional<char> declared =
      top.next() ? declared_separator(top.whole_line()) : std::nullopt;
  if (declared) ahead = top;
  const std::string separators = declared ? std::string{*declared} : "\n\t;,";
  std::string_view first;
  while (next_table_line(ahead)) {
    require_few_cells(ahead.line(), ahead.position());
    if (first.empty()) first = ahead.line();
    sheet_header best{.line = ahead.number(), .is_separator_declared = declared.has_value()};
    std::ptrdiff_t most_known = 0;
    for (const char separator : separators) {
      const table_row row(ahead.whole_line(), separator);
      const auto known = std::ranges::count_if(row.cells(), [&](std::string_view cell) {
        return !cell.empty() && is_known_column(cell);
      });
      // A tab that ends a lone name is a blank as well.
      const bool ties = known == most_known && best.separator == '\n' && row.cells().size() > 1;
      if (known <= most_known && !ties) continue;
      most_known = known;
      best.separator = separator;
    }
    if (most_known > 0) return best;
  }
  lines.fail(first.empty() ? "the table is empty"
                           : fmt::format("no row names a known column; the first is {}",
                                         detail::quoted(first)));
}

}  // namespace throng::detail
