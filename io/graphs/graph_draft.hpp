#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "throng/io/graphs/attribute_draft.hpp"
#include "throng/io/graphs/vertex_roll.hpp"
#include "throng/worlds/graphs/source.hpp"

namespace throng::detail {

/// What every reader fills. It passes the edges on, and keeps what there is to know of vertices.
class graph_draft {
public:
  graph_draft(edge_sink sink, std::optional<bool> wants_directed)
      : sink_(sink), is_directed_(wants_directed), is_users_choice_(wants_directed.has_value()) {}

  /// What the file says of its direction. The user's word counts first, and then the file's first.
  void declare_directed(bool directed) { is_directed_ = is_directed_.value_or(directed); }
  bool is_directed() const { return is_directed_.value_or(true); }

  /// Lists the edge as it is.
  void add_edge(const vertex_key& from, const vertex_key& to, double weight) {
    hold(from, ends_[2 * held_]);
    hold(to, ends_[2 * held_ + 1]);
    batch_[held_].weight = weight;
    if (++held_ == batch_.size()) flush();
  }
  /// For an edge that the file says has no direction. A directed graph gets it both ways.
  void add_undirected_edge(const vertex_key& from, const vertex_key& to, double weight) {
    declare_directed(false);
    add_edge(from, to, weight);
    if (is_directed()) add_edge(to, from, weight);
  }
  /// For one that the file says has a direction.
  void add_directed_edge(const vertex_key& from, const vertex_key& to, double weight,
                         const text_position& at);

  /// Returns the vertex's number.
  std::uint32_t add_vertex(const vertex_key& key) { return roll_.number(key); }
  /// Likewise, but throws input_error if the same file has described the vertex before.
  std::uint32_t describe_vertex(const vertex_key& key, const text_position& at);
  /// Adds those of `count` ids in a row that no edge has named.
  void add_vertices(vertex_id first, std::uint64_t count);

  /// Takes the place of one with the same name. The reference stays valid until that happens.
  attribute_draft& add_attribute(attribute_draft attribute, const text_position& at);

  /// Calls the vertices by their values of the attribute, if each has one of its own.
  void rename_vertices(std::string_view attribute);

  /// All that have been named so far.
  const vertex_roll& vertices();
  void begin_next_file() { is_described_.clear(); }

  /// Throws input_error if nearly all of a large table of attributes would be blank.
  void check_missing_values(const text_position& file);
  graph_outline finish() &&;

private:
  static constexpr std::size_t batch_size = 256;

  struct held_end {
    std::uint64_t word;
    std::uint32_t check;
    std::uint32_t spelling_size;
  };

  // An end waits for its number until the batch is full, so that its cache miss overlaps parsing.
  void hold(const vertex_key& key, held_end& end) {
    roll_.prefetch(key);
    end = {key.word, key.check, static_cast<std::uint32_t>(key.spelling.size())};
    if (!key.spelling.empty()) spellings_ += key.spelling;
  }
  void flush();

  edge_sink sink_;
  std::optional<bool> is_directed_;
  bool is_users_choice_;
  vertex_roll roll_;
  std::vector<bool> is_described_;
  std::list<attribute_draft> attributes_;

  std::size_t held_ = 0;
  std::array<listed_edge, batch_size> batch_ = {};
  std::array<held_end, 2 * batch_size> ends_ = {};
  std::string spellings_;
};

/// Throws input_error if a header claims more vertices than a graph can have, or far more than its
/// edges can touch. A few bytes could otherwise ask for all of memory.
void check_claimed_vertices(std::uint64_t vertices, std::uint64_t touched, const text_position& at);

}  // namespace throng::detail
