#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <span>
#include <tuple>

#include "throng/worlds/graphs/graph_block.hpp"
#include "throng/worlds/species_of.hpp"

// The loops in which vertices take their turns, and the run-time face of a user's type of vertex.
namespace throng::detail {

/// Calls `turn(vertex, context, slot)` for each slot that `next(statuses, slot)` finds from `first`
/// on.
template <class Vertex>
[[gnu::flatten, gnu::noinline]] void give_vertex_turns(desk& at, slot_id first, const auto next,
                                                       const auto turn) {
  auto* const vertices = static_cast<Vertex*>(at.home->vertices);
  const shard_view view{at};
  const std::span<const vertex_status> statuses{at.home->status};
  slot_id slot = first;
  try {
    for (; (slot = next(statuses, slot)) != statuses.size(); ++slot) {
      vertex_context<Vertex> self{view, slot};
      turn(vertices[slot], self, slot);
    }
  } catch (...) {
    at.fail(slot, Vertex::throng_name);
  }
}

template <class Vertex>
void call_living(desk& at, slot_id first, const auto& call, const auto&... extras) {
  const auto next_living = [](std::span<const vertex_status> all, slot_id slot) {
    while (slot != all.size() && all[slot] == vertex_status::gone) ++slot;
    return slot;
  };
  give_vertex_turns<Vertex>(at, first, next_living,
                            [=](Vertex& one, auto& self, slot_id) { call(one, self, extras...); });
}

template <class Vertex>
void compute_due(desk& at, std::span<const cargo> received, const auto& call,
                 const auto&... extras) {
  auto& room = mailroom<typename Vertex::mail_kind>::receive(at, received);
  const auto mail = room.sorted();
  give_vertex_turns<Vertex>(
      at, 0, [](auto all, slot_id slot) { return find_byte(all, vertex_status::awake, slot); },
      [=](Vertex& one, auto& self, slot_id slot) { call(one, self, mail.take(slot), extras...); });
  room.close();
}

template <class Vertex>
void compute_block(desk& at, std::span<const cargo> received, const auto& compute) {
  auto& room = mailroom<typename Vertex::mail_kind>::receive(at, received);
  const auto mail = room.sorted();
  const std::span<const std::uint32_t> due = at.list_awake();
  if (due.empty()) return room.close();
  try {
    block_context<Vertex> block{at, mail, due};
    compute(block);
  } catch (...) {
    at.fail(no_slot, Vertex::throng_name);
  }
  for (const std::uint32_t slot : due) mail.take(slot);
  room.close();
}

/// As for a place.
template <vertex_type Vertex>
struct seating_of<Vertex> {
  static bool with(plugger& runtime, seat_id seat, const auto& use) {
    desk& at = desk::of(runtime);
    if (seat >= at.home->size()) return false;
    vertex_context<Vertex> self{shard_view{at}, seat};
    use(static_cast<Vertex*>(at.home->vertices)[seat], self);
    return true;
  }
};

template <class Vertex>
void fill_silence(void* contents, std::span<const std::uint8_t> flags) {
  using mail = typename Vertex::mail_type;
  std::array<mail, 2> choice{};
  if constexpr (combiner<typename Vertex::mail_kind>) choice[0] = Vertex::mail_kind::identity();
  for (auto* next = static_cast<mail*>(contents); const std::uint8_t has_sent : flags) {
    choice[1] = *next;
    *next++ = choice[has_sent];
  }
}

template <class Edge>
void make_edge([[maybe_unused]] double weight, std::byte* value) {
  if constexpr (requires { Edge::from_weight(weight); }) {
    store_bytes<Edge>(value, Edge::from_weight(weight));
  } else if constexpr (std::is_floating_point_v<Edge>) {
    store_bytes(value, static_cast<Edge>(weight));
  } else if constexpr (std::is_integral_v<Edge>) {
    using limits = std::numeric_limits<Edge>;
    const double past_last = static_cast<double>(limits::max()) + 1;
    const bool fits = weight >= static_cast<double>(limits::lowest()) && weight < past_last;
    if (!fits || static_cast<double>(static_cast<Edge>(weight)) != weight) refuse_weight(weight);
    store_bytes(value, static_cast<Edge>(weight));
  } else {
    store_bytes(value, Edge{});
  }
}

template <class Vertex>
const vertex_kind& vertex_kind_of() {
  using mail = typename Vertex::mail_type;
  using edge_value = typename Vertex::edge_type;
  check_members<Vertex>();
  static const vertex_kind kind = [] {
    vertex_kind made{.type = &seated_type_of<Vertex>(), .has_mailbox = has_mailbox<Vertex>};
    if constexpr (has_initialize<Vertex>) {
      made.initialize = [](desk& at, slot_id first) {
        call_living<Vertex>(at, first, bind_stage<Vertex, &Vertex::initialize, false>());
      };
    }
    made.mail_schema = [] {
      return make_schema("mail and edges", schema_part<std::tuple<mail, edge_value>>, "");
    };
    if constexpr (flat<mail>) {
      made.flat_mail_size = sizeof(mail);
      made.fill_silence = &fill_silence<Vertex>;
    }
    made.keeps_directions = std::is_same_v<edge_value, direction>;
    if constexpr (flat<edge_value>) {
      made.edge_size = sizeof(edge_value);
      if (!made.keeps_directions) made.make_edge = &make_edge<edge_value>;
    }
    return made;
  }();
  return kind;
}

}  // namespace throng::detail
