#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "throng/worlds/graphs/graph_calls.hpp"
#include "throng/worlds/graphs/vertex_kind_of.hpp"

namespace throng {

/// The vertices of a graph. Like any handle it is cheap to copy, and valid while the simulation
/// lasts. Calls name their handlers as those on places do, and may have an `aggregate` as their
/// first argument. In readings, a term may take the `vertex_label` after the vertex.
template <class Vertex>
class graph : public detail::readings<Vertex, detail::graph_world> {
public:
  using medium = Vertex;

  explicit graph(detail::graph_world& whole)
      : detail::readings<Vertex, detail::graph_world>(whole, 0) {}

  /// Calls `handler(context, mail, arguments...)` on each vertex that is awake or has mail.
  template <auto... Handler>
  auto superstep(const auto&... arguments) const {
    const auto run = [this](const auto& on_shard, const auto&... rest) {
      const auto call = detail::bind_only_stage<Vertex, Handler...>(rest...);
      world().superstep([&](detail::desk& at, std::span<const detail::cargo> received) {
        on_shard(at,
                 [&](auto... part) { detail::compute_due<Vertex>(at, received, call, part...); });
      });
    };
    return detail::with_aggregate(world(), run, arguments...);
  }

  /// The same with one call of `Handler(block_context, arguments...)` for each block that has such
  /// vertices.
  template <auto Handler>
  auto superstep_by_block(const auto&... arguments) const {
    const auto run = [this](const auto& on_shard, const auto&... rest) {
      world().superstep([&](detail::desk& at, std::span<const detail::cargo> received) {
        on_shard(at, [&](auto... part) {
          detail::compute_block<Vertex>(at, received,
                                        [&](auto& block) { Handler(block, part..., rest...); });
        });
      });
    };
    return detail::with_aggregate(world(), run, arguments...);
  }

  /// Calls `handler(context, arguments...)` on every vertex. It neither wakes any nor delivers
  /// mail.
  template <auto... Handler>
  auto call_all(const auto&... arguments) const {
    const auto run = [this](const auto& on_shard, const auto&... rest) {
      const auto call = detail::bind_only_stage<Vertex, Handler...>(rest...);
      world().call([&](detail::desk& at) {
        on_shard(at, [&](auto... part) { detail::call_living<Vertex>(at, 0, call, part...); });
      });
    };
    return detail::with_aggregate(world(), run, arguments...);
  }

  /// Mails a vertex, for the next superstep.
  void send(vertex_ref to, const typename Vertex::mail_type& content) const {
    world().call_beside(to, [&](detail::desk& at) {
      detail::encode_at(at.write_letter(to, detail::encoded_size(content)), content);
    });
  }

  /// Whether all vertices have halted, and no mail waits for a superstep.
  bool is_quiet() const { return world().is_quiet(); }
  bool is_directed() const { return world().is_directed(); }
  std::int64_t edge_count() const { return static_cast<std::int64_t>(world().count_edges().all); }
  /// The share of the edges that have both ends in one block.
  double edge_locality() const {
    const auto [all, local] = world().count_edges();
    return all == 0 ? 1 : static_cast<double>(local) / static_cast<double>(all);
  }

  /// The vertex with that name or, if it has none, that id. Throws `input_error` if there is none.
  vertex_ref find(const std::string& name) const { return world().find(name); }
  /// Where it takes mail as an actor.
  address address_of(vertex_ref vertex) const {
    return detail::address_of(world().block_of_tile(detail::shard_of(vertex)),
                              detail::slot_of(vertex));
  }

  /// For the engine.
  detail::graph_world& world() const { return *this->whole_; }
};

}  // namespace throng
