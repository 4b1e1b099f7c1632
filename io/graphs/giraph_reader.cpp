#include <string>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "throng/io/graphs/edge_weights.hpp"
#include "throng/io/graphs/graph_formats.hpp"
#include "throng/io/tables/table_row.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::detail {
namespace {

using nlohmann::json;

std::string text_of_scalar(const json& value, std::string_view role, const text_position& at) {
  if (value.is_structured()) at.fail(fmt::format("{} must be a number or a string", role));
  if (value.is_string()) return std::string(trimmed(value.get_ref<const std::string&>()));
  if (value.is_number_unsigned()) return std::to_string(value.get<std::uint64_t>());
  return value.is_null() ? "" : value.dump();
}

json parse_vertex_line(const line_stream& lines) {
  constexpr std::string_view expectation = "expected [id, value, [[target, weight], ...]]";
  // Stops nesting at once, as each level takes far more memory than text.
  const auto keep_shallow = [&](int depth, json::parse_event_t event, const json& /*value*/) {
    if (depth > 4 || event == json::parse_event_t::object_start) lines.fail(expectation);
    return true;
  };
  json line = json::parse(trimmed(lines.line()), keep_shallow, false);
  if (line.is_discarded()) lines.fail("the line is not valid JSON");
  if (!line.is_array() || line.size() != 3 || !line[2].is_array()) lines.fail(expectation);
  return line;
}

double weight_of(const json& edge, const text_position& at, decimal_marks& marks) {
  if (edge.size() == 1) return 1;
  if (edge[1].is_number()) return edge[1].get<double>();
  return read_weight(text_of_scalar(edge[1], "a weight", at), at, marks);
}

}  // namespace

void read_giraph(line_stream& lines, graph_draft& draft) {
  attribute_draft& values = draft.add_attribute(attribute_draft("value"), lines.position());
  decimal_marks marks(' ');
  while (next_table_line(lines)) {
    const text_position at = lines.position();
    const json line = parse_vertex_line(lines);
    const std::string id = text_of_scalar(line[0], "an id", at);
    const vertex_key vertex = key_of_vertex(id, at);
    values.set(draft.describe_vertex(vertex, at), text_of_scalar(line[1], "a value", at), at);
    for (const json& edge : line[2]) {
      if (!edge.is_array() || edge.empty() || edge.size() > 2) {
        at.fail("expected an edge as [target, weight]");
      }
      const std::string target = text_of_scalar(edge[0], "a target", at);
      draft.add_edge(vertex, key_of_vertex(target, at), weight_of(edge, at, marks));
    }
  }
  marks.check();
}

}  // namespace throng::detail
