#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "throng/worlds/contexts.hpp"
#include "throng/worlds/graphs/graph_block.hpp"

namespace throng {
namespace detail {

/// What an agent on a vertex has, and has come to, in its turn.
struct graph_standpoint {
  std::uint64_t id;
  slot_id slot;
  vertex_ref target;
  bool is_dead = false;
  std::uint64_t draws = 0;
};

template <class Agent>
void send_agent(desk& at, std::uint32_t flock, std::uint64_t id, vertex_ref to, bool is_newborn,
                const Agent& fields) {
  encode_at(at.write_traveller(flock, id, to, is_newborn, encoded_size(fields)), fields);
}

}  // namespace detail

/// Everything that an agent on a vertex can do besides changing its fields. Valid until the handler
/// returns. Moves and spawns land when the call ends, and of several moves the last counts.
template <detail::vertex_type Vertex>
class agent_context<Vertex> {
public:
  agent_context(detail::desk& at, detail::graph_standpoint& own) : at_(at), own_(own) {}
  agent_context(const agent_context&) = delete;
  agent_context& operator=(const agent_context&) = delete;

  /// No other agent of the run has it, and it is the same on every layout.
  std::uint64_t id() const { return own_.id; }
  std::uint64_t now() const { return at_.runtime->step; }
  random_stream random() {
    return {detail::stream_key(at_.runtime->chance_key, own_.id), own_.draws};
  }
  template <class T>
  const T& shared() const {
    return as_vertex().template shared<T>();
  }

  vertex_ref position() const { return as_vertex().ref(); }
  std::span<const vertex_ref> neighbors() const { return as_vertex().neighbors(); }
  Vertex& here() const { return block()[own_.slot]; }
  /// For reading its edges, or acting as the vertex.
  vertex_context<Vertex> as_vertex() const { return block().at(own_.slot); }
  /// The vertices that it can reach without moving.
  graph_block<Vertex> block() const { return graph_block<Vertex>{at_}; }

  void migrate(vertex_ref to) { own_.target = to; }
  void kill() { own_.is_dead = true; }

  /// `fields` are as for `make`. The type must have been given to `model::agents`.
  template <detail::agent_type Agent, class... Fields>
  void spawn_at(vertex_ref where, Fields&&... fields) {
    static_assert(std::is_same_v<typename Agent::medium, Vertex>,
                  "these agents live on another type of vertex");
    const Agent& state = detail::make_behavior<Agent>(std::forward<Fields>(fields)...);
    detail::send_agent(at_, at_.home->whole.flock_number(detail::flock_kind_of<Agent>),
                       at_.home->agent_ids.take(*at_.runtime), where, true, state);
  }
  template <detail::agent_type Agent, class... Fields>
  void spawn(Fields&&... fields) {
    spawn_at<Agent>(position(), std::forward<Fields>(fields)...);
  }

private:
  detail::desk& at_;
  detail::graph_standpoint& own_;
};

}  // namespace throng
