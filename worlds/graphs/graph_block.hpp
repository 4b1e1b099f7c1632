#pragma once

#include <cstdint>
#include <span>

#include "throng/worlds/graphs/mailroom.hpp"
#include "throng/worlds/graphs/vertex_context.hpp"

namespace throng {

/// The vertices of one block, which one thread has to itself: a handler may work on them all before
/// it mails any other. They are numbered from 0, and keep their numbers.
template <class Vertex>
class graph_block {
public:
  explicit graph_block(detail::desk& at)
      : view_(at),
        vertices_(static_cast<Vertex*>(at.home->vertices)),
        size_(at.home->size()),
        number_(at.home->number) {}

  /// Those that have been removed count too.
  std::uint32_t size() const { return size_; }
  bool is_removed(std::uint32_t index) const { return view_.at.home->is_gone(index); }
  /// Tells it from the other blocks of the graph.
  std::uint32_t number() const { return number_; }

  bool holds(vertex_ref vertex) const { return detail::shard_of(vertex) == number(); }
  /// Whether two vertices share a block, be it this one or another.
  static bool are_together(vertex_ref one, vertex_ref other) {
    return detail::shard_of(one) == detail::shard_of(other);
  }
  /// For one that it holds.
  static std::uint32_t index_of(vertex_ref vertex) { return detail::slot_of(vertex); }

  Vertex& operator[](std::uint32_t index) const { return vertices_[index]; }
  /// For acting as that vertex.
  vertex_context<Vertex> at(std::uint32_t index) const { return {view_, index}; }

private:
  detail::shard_view view_;
  Vertex* vertices_;
  std::uint32_t size_;
  std::uint32_t number_;
};

/// A block in a superstep.
template <class Vertex>
class block_context : public graph_block<Vertex> {
  using sorted_mail = typename detail::pigeonholes<typename Vertex::mail_kind>::sorted_mail;

public:
  block_context(detail::desk& at, sorted_mail mail, std::span<const std::uint32_t> due)
      : graph_block<Vertex>(at), mail_(mail), due_(due) {}

  /// The vertices that were awake or have mail, in order. All are awake until they vote to halt.
  std::span<const std::uint32_t> due() const { return due_; }
  decltype(auto) mail(std::uint32_t index) const { return mail_.of(index); }

private:
  sorted_mail mail_;
  std::span<const std::uint32_t> due_;
};

}  // namespace throng
