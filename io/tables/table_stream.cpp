#include "throng/io/tables/table_stream.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"

namespace throng::detail {

table_stream::table_stream(line_stream& lines, char separator, std::size_t header_line,
                           std::vector<std::string> header)
    : lines_(lines), header_(std::move(header)), row_("", separator) {
  while (lines.position().line < header_line) lines.next();
}

bool table_stream::next() {
  while (lines_.next()) {
    at_ = lines_.position();
    require_few_cells(lines_.line(), at_);
    if (!is_filled_table_line(lines_.line())) {
      refuse_doubtful_comment();
      if (on_comment) on_comment(at_, lines_.line());
      continue;
    }
    std::string_view line = lines_.line();
    // Files that were joined keep their marks and their headers.
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    row_.split(line);
    if (row_.is_open()) join_quoted_lines();
    width_ = row_.filled().size();
    if (width_ == 0 || std::ranges::equal(row_.cells().first(width_), header_)) continue;
    if (!header_.empty() && width() > header_.size()) {
      at_.fail(
          fmt::format("the row has {} cells, but the header has {}; a name that holds the "
                      "separator needs quotes",
                      width(), header_.size()));
    }
    return true;
  }
  return false;
}

void table_stream::join_quoted_lines() {
  constexpr std::size_t max_lines = 1000;
  constexpr std::size_t max_bytes = std::size_t{1} << 20;
  joined_ = lines_.line();
  for (std::size_t count = 1; row_.is_open(); ++count) {
    const bool goes_on = count < max_lines && joined_.size() < max_bytes && lines_.next();
    if (goes_on) {
      joined_.append("\n").append(lines_.line());
      if (lines_.line().find('"') != std::string_view::npos) row_.split(joined_);
    }
    if (!goes_on || row_.has_stray_quote()) at_.fail("a quote is not closed");
  }
}

/// In a network of hashtags, to skip such lines would be to lose rows.
void table_stream::refuse_doubtful_comment() {
  const std::string_view line = lines_.line();
  const std::string_view mark = mark_that_may_start_name(line);
  if (row_.separator() == ' ' || mark.empty()) return;
  row_.split(line);
  if (row_.filled().size() < std::max<std::size_t>(header_.size(), 2)) return;
  const bool is_disabled_edge =
      parse_digits((*this)[0].substr(mark.size())) && parse_digits((*this)[1]);
  if (!is_disabled_edge) refuse_as_name_or_comment(at_, (*this)[0]);
}

}  // namespace throng::detail
