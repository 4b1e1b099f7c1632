#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/io/graphs/vertex_roll.hpp"
#include "throng/io/tables/table_stream.hpp"

namespace throng::detail {

/// Keeps the lines that were skipped as comments but may be rows, such as `#love carol`. Only the
/// whole graph tells what they are.
class comment_watch {
public:
  /// Takes in those at the top, without moving on.
  explicit comment_watch(line_stream& lines);
  /// And from now on, those among the rows.
  void watch(table_stream& rows);

  /// Throws input_error if one starts as a vertex's name does, or would be an edge to a name.
  void check(const vertex_roll& vertices, char separator) const;

private:
  struct comment {
    text_position at;
    std::string start;
  };

  void note(const text_position& at, std::string_view line);

  std::vector<comment> doubtful_;
};

}  // namespace throng::detail
