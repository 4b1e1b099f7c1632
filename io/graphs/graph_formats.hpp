#pragma once

#include <string_view>

#include "throng/io/graphs/graph_draft.hpp"
#include "throng/io/text/byte_stream.hpp"
#include "throng/io/text/line_stream.hpp"

// The readers. Each starts at the top of its file and throws input_error for what is wrong in it.
namespace throng::detail {

/// Tells the format by the content and then by the name, and calls its reader.
void read_graph(byte_stream& bytes, graph_draft& draft);

/// Edge lists and CSV.
void read_edge_table(line_stream& lines, graph_draft& draft);
void read_giraph(line_stream& lines, graph_draft& draft);
void read_graphml(byte_stream& bytes, graph_draft& draft);
void read_matrix_market(line_stream& lines, graph_draft& draft);
void read_metis(line_stream& lines, graph_draft& draft);

/// A list of vertices, or a table of their attributes. It is read after the edges.
void read_vertex_table(line_stream& lines, graph_draft& draft);

/// Removes the start of a Matrix Market banner, if the line has it.
bool take_matrix_market_mark(std::string_view& line);

}  // namespace throng::detail
