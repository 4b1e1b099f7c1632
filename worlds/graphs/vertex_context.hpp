#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "throng/worlds/common_context.hpp"
#include "throng/worlds/graphs/graph_world.hpp"
#include "throng/worlds/graphs/vertex.hpp"

namespace throng {
namespace detail {

/// The arrays that most handlers need. A loop keeps its copy in registers.
struct shard_view {
  explicit shard_view(desk& of)
      : at(of),
        first(of.home->out.first.data()),
        others(of.home->out.others.data()),
        status(of.home->status.data()),
        sendings(of.sendings()),
        said(of.said()) {}

  desk& at;
  const std::uint32_t* first;
  const vertex_ref* others;
  vertex_status* status;
  sending* sendings;
  void* said;
};

}  // namespace detail

template <class Value>
struct edge {
  vertex_ref to;
  Value& value;
};

/// The edges that leave a vertex, in the order of their far ends.
template <class Value>
class edge_list {
public:
  struct iterator {
    const vertex_ref* to;
    Value* value;

    edge<Value> operator*() const { return {*to, *value}; }
    iterator& operator++() { return *this = {to + 1, value + 1}; }
    bool operator==(const iterator& other) const { return to == other.to; }
  };

  edge_list(std::span<const vertex_ref> ends, Value* values) : ends_(ends), values_(values) {}

  std::size_t size() const { return ends_.size(); }
  edge<Value> operator[](std::size_t nth) const { return {ends_[nth], values_[nth]}; }
  iterator begin() const { return {ends_.data(), values_}; }
  iterator end() const { return {ends_.data() + size(), values_ + size()}; }

private:
  std::span<const vertex_ref> ends_;
  Value* values_;
};

/// Everything that a vertex can do besides changing its fields. Valid until the handler returns.
/// Mail arrives in the next superstep, and the graph changes when the call ends.
template <class Vertex>
class vertex_context : public detail::common_context {
public:
  using mail_type = typename Vertex::mail_type;
  using edge_type = typename Vertex::edge_type;

  using context::address;
  using context::is_leaving;
  using context::spawn;

  vertex_context(const detail::shard_view& view, detail::slot_id slot)
      : common_context(*view.at.runtime, slot), view_(view) {}

  vertex_id id() const { return home().ids[seat()]; }
  vertex_ref ref() const { return detail::ref_to(home().number, seat()); }
  vertex_label label() const { return home().label(seat()); }
  bool is_directed() const { return home().whole.is_directed(); }

  random_stream random() {
    std::uint64_t& draws = runtime().draws_in(seat());
    return {detail::stream_key(runtime().chance_key, home().whole.salt() + id()), draws};
  }

  /// Where its edges lead, in order.
  std::span<const vertex_ref> neighbors() const {
    return {view_.others + view_.first[seat()], degree()};
  }
  std::uint32_t degree() const {
    return view_.first[std::size_t{seat()} + 1] - view_.first[seat()];
  }
  /// The same with their values, which may be changed. Each end of an edge has its own.
  edge_list<edge_type> edges() const
    requires(!std::is_same_v<edge_type, no_value>)
  {
    auto* const values = reinterpret_cast<edge_type*>(home().out.values.data());
    return {neighbors(), values + view_.first[seat()]};
  }
  /// Where edges come from: its neighbors, unless the graph is directed.
  std::span<const vertex_ref> in_neighbors() const { return home().incoming().of(seat()); }

  void send(vertex_ref to, const mail_type& content) {
    note_sending();
    detail::encode_at(view_.at.write_letter(to, detail::encoded_size(content)), content);
  }

  /// To an actor.
  message_id send(throng::address to, const auto& content, std::same_as<steps> auto... delay) {
    return context::send(to, content, delay...);
  }

  [[gnu::always_inline]] void send_to_neighbors(const mail_type& content) {
    if constexpr (detail::flat<mail_type>) {
      if (view_.sendings[seat()] == detail::sending::nothing) [[likely]] {
        view_.sendings[seat()] = detail::sending::speech;
        static_cast<mail_type*>(view_.said)[seat()] = content;
      } else {
        // A copy, or the common case would have to keep the content in memory.
        view_.at.write_letters(neighbors(), mail_type{content});
      }
    } else {
      view_.at.write_letters(neighbors(), content);
    }
  }

  void send_to_in_neighbors(const mail_type& content) {
    note_sending();
    view_.at.write_letters(in_neighbors(), content);
  }

  /// It sits out supersteps until it gets mail, or is woken.
  void vote_to_halt() { set_status(detail::vertex_status::asleep); }
  void wake() { set_status(detail::vertex_status::awake); }

  /// An edge that is there already gets the new value. A loop is dropped.
  void add_edge(vertex_ref to, const edge_type& value = usual_edge()) {
    view_.at.change_edge(seat(), to, &value);
  }
  void remove_edge(vertex_ref to) { view_.at.change_edge(seat(), to, nullptr); }

  /// Adds a vertex with no edges, which is awake in the next superstep. `fields` are as for `make`.
  template <class... Fields>
  void add_vertex(vertex_id name, Fields&&... fields) {
    const Vertex& state = detail::make_behavior<Vertex>(std::forward<Fields>(fields)...);
    auto& born = home().newborns.emplace_back();
    born.id = name;
    born.fields.resize(detail::encoded_size(state));
    detail::encode_at(born.fields.data(), state);
  }

  /// Removes this vertex, with its edges and the agents on it.
  void kill() {
    static_assert(!detail::has_mailbox<Vertex>,
                  "a vertex that has cases or a timeout cannot be removed");
    view_.at.kill(seat());
  }

private:
  static constexpr edge_type usual_edge() {
    if constexpr (std::is_same_v<edge_type, direction>) return direction::out;
    if constexpr (std::is_arithmetic_v<edge_type>) return 1;
    return {};
  }

  detail::shard& home() const { return *view_.at.home; }

  void note_sending() {
    if constexpr (detail::flat<mail_type>) {
      view_.sendings[seat()] = std::max(view_.sendings[seat()], detail::sending::letter);
    }
  }

  void set_status(detail::vertex_status status) {
    detail::vertex_status& own = view_.status[seat()];
    if (own != detail::vertex_status::gone) own = status;
  }

  const detail::shard_view view_;
};

}  // namespace throng
