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
  explicit graph_block(detail::desk& at) : at_(at) {}

  /// Those that have been removed count too.
  std::uint32_t size() const { return at_.home->size(); }
  bool is_removed(std::uint32_t index) const { return at_.home->is_gone(index); }
  /// Tells it from the other blocks of the graph.
  std::uint32_t number() const { return at_.home->number; }

  bool holds(vertex_ref vertex) const { return detail::shard_of(vertex) == number(); }
  /// Whether two vertices share a block, be it this one or another.
  static bool are_together(vertex_ref one, vertex_ref other) {
    return detail::shard_of(one) == detail::shard_of(other);
  }
  /// For one that it holds.
  static std::uint32_t index_of(vertex_ref vertex) { return detail::slot_of(vertex); }

  Vertex& operator[](std::uint32_t index) const {
    return static_cast<Vertex*>(at_.home->vertices)[index];
  }
  /// For acting as that vertex. Sending to neighbors is fastest in the order of the numbers.
  vertex_context<Vertex> at(std::uint32_t index) const { return {at_, index}; }

private:
  detail::desk& at_;
};

/// A block in a superstep.
template <class Vertex>
class block_context : public graph_block<Vertex> {
  using mailroom = detail::mailroom<typename Vertex::mail_kind>;

public:
  block_context(detail::desk& at, mailroom& room, std::span<const std::uint32_t> due)
      : graph_block<Vertex>(at), room_(room), due_(due) {}

  /// The vertices that were awake or have mail, in order. All are awake until they vote to halt.
  std::span<const std::uint32_t> due() const { return due_; }
  decltype(auto) mail(std::uint32_t index) const { return room_.mail_of(index); }

private:
  mailroom& room_;
  std::span<const std::uint32_t> due_;
};

}  // namespace throng
