#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "throng/io/graphs/graph_named.hpp"

namespace throng::cli {

/// Makes small graphs that are like a large one, which is named as for `graph_named`. It holds no
/// edges in memory.
class graph_sampler {
public:
  struct sample {
    /// As for `graph_named`. It has a vertex `first_vertex()`.
    std::string name;
    /// Of the whole graph's edges.
    double share;
  };

  /// Reads a file once, to count. Throws input_error if it is no graph.
  graph_sampler(std::string name, std::span<const std::string> possible_vertices);

  detail::graph_counts size() const { return size_; }
  /// Those of the possible vertices that the whole graph has.
  const std::vector<std::string>& known_vertices() const { return known_vertices_; }
  std::string first_vertex() const { return vertex_name(0); }

  /// A generator is given smaller sizes. A file's first edges are folded onto the same share of its
  /// vertices, which keeps the mean degree, and written to `folder` unless they are there.
  sample take(double share, const std::filesystem::path& folder) const;

  /// Samples are plain edge lists. This is how much longer the file took to read than they suggest.
  double extra_seconds_to_read(const sample& taken) const;

private:
  void survey_file(std::span<const std::string> possible_vertices);
  void write_sample(const std::string& path, std::uint64_t edges) const;
  std::string vertex_name(std::uint64_t number) const;

  std::string name_;
  detail::graph_counts size_;
  std::vector<std::string> known_vertices_;
  double seconds_to_read_ = 0;
  // What else bears on the cost of reading and holding a graph.
  bool is_directed_ = false;
  bool has_weights_ = false;
  bool has_names_ = false;
  std::uint64_t id_spacing_ = 1;
};

}  // namespace throng::cli
