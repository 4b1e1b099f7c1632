#include <fmt/core.h>

#include "throng/io/life/life_formats.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {

void read_life_106(text_lines& lines, life_draft& draft) {
  do {
    if (const auto cell = parse_coordinates(lines.line())) {
      draft.add_run(lines, cell->x, cell->y, 1);
    } else if (is_comment(lines.line())) {
      draft.read_comment(lines);
    } else if (!is_empty_record(lines.line())) {
      lines.fail(fmt::format("expected two integers, x and y, found {}", quoted(lines.line())));
    }
  } while (lines.next());
}

}  // namespace throng::detail
