#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

#include "throng/worlds/common_context.hpp"
#include "throng/worlds/neighbors.hpp"
#include "throng/worlds/onlookers.hpp"
#include "throng/worlds/scene.hpp"

namespace throng::detail {

/// Defined in `species_of.hpp`, which needs the contexts first.
template <class Agent>
const species<position_of<Agent>>& species_of();

template <class Owner, class Member>
Owner owner_type(Member Owner::* member);
template <auto Member>
using owner_of = decltype(owner_type(Member));

/// Who a handler runs for.
template <class Position>
struct standpoint {
  scene<Position>& here;
  passed<Position> position;
  inhabitant_ref who;
  seat_id seat;
  /// With the phase, the key of its random draws.
  std::uint64_t identity;
  std::uint64_t& draws;
};

/// What places and agents can both do. A *way* leads from the handler's own position.
template <class Medium>
class inhabitant_context : public common_context {
public:
  using position_type = position_in<Medium>;

  explicit inhabitant_context(const standpoint<position_type>& at)
      : common_context(*at.here.runtime, at.seat), at_(at) {}

  /// A copy, which is also what keeps a context in registers when it calls the library.
  position_type position() const { return at_.position; }
  random_stream random() { return {stream_key(runtime().chance_key, at_.identity), at_.draws}; }

  template <receiver To>
  message_id send(To to, const auto& content, std::same_as<steps> auto... delay) {
    static_assert(!std::is_same_v<To, neighbors_tag>,
                  "a place or an agent names the neighborhood that it sends to, such as moore");
    return context::send(to, content, delay...);
  }

  /// To each place of a neighborhood.
  void send(neighborhood around, const auto& content, std::same_as<steps> auto... delay)
    requires place_type<Medium>
  {
    for (const position_type& way : neighbors(around)) send(address_at(way), content, delay...);
  }

  /// Makes an agent here, or a plain actor. `fields` are as for `make`. An agent without a mailbox
  /// has no address.
  template <class Actor, class... Fields>
  throng::address spawn(Fields&&... fields) {
    if constexpr (agent_type<Actor>) {
      return bear<Actor>(position(), std::forward<Fields>(fields)...);
    } else {
      return context::spawn<Actor>(std::forward<Fields>(fields)...);
    }
  }

  template <agent_type Agent, class... Fields>
  throng::address spawn_at(const position_type& way, Fields&&... fields) {
    if (const auto at = at_.here.destination(position(), way)) {
      return bear<Agent>(*at, std::forward<Fields>(fields)...);
    }
    at_.here.refuse(at_.who, {refusal::past_edge, true});
    return {};
  }

  /// The other agents of a type on this place. They may be changed.
  template <class Agent>
  neighbor_list<Agent> agents_here()
    requires place_type<Medium>
  {
    return agents_on<Agent>(at_.here.live, at_.here.live.bounds.cell_of(position()));
  }

  template <class Agent>
  neighbor_list<const Agent> agents_at(const position_type& way)
    requires place_type<Medium>
  {
    look_on<Medium>();
    const auto [in, cell] = at_.here.locate(position(), way);
    if (in == nullptr) throw_past_edge();
    return agents_on<const Agent>(*in, cell);
  }

  /// The other agents of a type on the places of a neighborhood.
  template <class Agent>
  [[gnu::always_inline]] neighbor_list<const Agent> nearby(neighborhood around)
    requires place_type<Medium>
  {
    look_on<Medium>();
    scene<position_type>& here = at_.here;
    const position_type from = position();
    const stencil<position_type>& shape = at_.here.stencils.find(around, from, true);
    auto& of = entry_of<Agent>(*here.seen);
    const auto& index = here.seen->index_of(of);
    return {here, *of.agents, from, shape.ways.size() + 1, [&](std::uint32_t* found, auto*) {
              const std::uint32_t* const center = index.heads() + shape.frame.cell_of(from);
              std::size_t count = 0;
#pragma GCC unroll 4
              for (const std::ptrdiff_t step : here.steps_around(shape, from)) {
                const std::uint32_t head = found[count] = center[step];
                count += head != 0 ? 1 : 0;
              }
              count = index.follow(found, count);
              return around.has_center ? without_self(*of.agents, found, count) : count;
            }};
  }

  /// How many of those pass `test(agent)`.
  template <class Agent>
  std::int32_t count_nearby(neighborhood around, const auto& test)
    requires place_type<Medium>
  {
    std::int32_t count = 0;
    for (const auto other : nearby<Agent>(around)) count += std::invoke(test, *other) ? 1 : 0;
    return count;
  }

  /// How many of them have a `Trait` and how many lack it, in a time that does not depend on their
  /// number. The trait is a field, or a const member function of the agent's fields alone.
  template <auto Trait, class Agent = owner_of<Trait>>
  [[gnu::always_inline]] throng::tally tally(neighborhood around)
    requires place_type<Medium>
  {
    look_on<Medium>();
    const position_type from = position();
    const stencil<position_type>& shape = at_.here.stencils.find(around, from, true);
    auto& of = entry_of<Agent>(*at_.here.seen);
    const auto& board =
        at_.here.seen->tally_of(of, &herd<Agent>::template read_trait<Trait>,
                                at_.here.seen == &at_.here.live ? at_.who : inhabitant_ref{});
    std::uint64_t marks =
        board.marks_around(shape.frame.cell_of(from), at_.here.steps_around(shape, from));
    if (around.has_center && of.agents->number == at_.who.kind &&
        of.agents->ids[at_.who.index] != 0) {
      marks -= board.mark_of(at_.who.index);
    }
    return throng::tally{marks};
  }

  /// The other agents of a type that are `radius` away or less.
  template <class Agent>
  neighbor_list<const Agent> nearby(double radius)
    requires(!place_type<Medium>)
  {
    scene<position_type>& here = at_.here;
    if (!(radius >= 0 && radius <= here.reach)) throw_out_of_reach(radius, here.reach);
    auto& of = entry_of<Agent>(*here.seen);
    const auto& index = here.seen->index_of(of, *here.land, radius);
    const agent_index self = of.agents->number == at_.who.kind ? at_.who.index : no_agent;
    return {here, *of.agents, position(), index.chunk,
            [&](agent_index* found, position_type* ways) {
              return index.find_within(of.agents->positions.data(), at_.position, radius, self,
                                       found, ways);
            }};
  }

  /// Both are for any agent under sequential activation, and else for those on this place.
  template <class Agent>
  void kill(const neighbor<Agent>& other) {
    at_.here.kill(own(other), other.index_, at_.seat);
  }

  template <class Agent>
  std::remove_const_t<Agent>& change(const neighbor<Agent>& other) {
    auto& agents = own(other);
    at_.here.live.tallies.note_lent({agents.number, other.index_});
    return agents.fields[other.index_];
  }

  /// The ways to the neighbors that this place has.
  [[gnu::always_inline]] way_list<position_type> neighbors(neighborhood around)
    requires place_type<Medium>
  {
    return {at_.here, at_.here.stencils.find(around, position(), false), position()};
  }

  /// Whether a way stays in the world, as every way does on a torus.
  bool can_go(const position_type& way) const {
    return at_.here.destination(position(), way).has_value();
  }

  /// The shortest way to a position.
  position_type way_to(const position_type& target) const {
    return at_.here.land->way_between(position(), target);
  }

  const Medium& at(const position_type& way)
    requires place_type<Medium>
  {
    const auto [in, cell] = at_.here.locate(position(), way);
    if (in == nullptr) throw_past_edge();
    return static_cast<const Medium*>(in->places)[std::is_empty_v<Medium> ? 0 : cell];
  }

  /// For any place under sequential activation, and else for this one.
  Medium& change(const position_type& way)
    requires place_type<Medium>
  {
    if (!at_.here.is_sequential && way != position_type{}) throw_too_far_to_change();
    const Medium& place = at(way);
    at_.here.note_vacancy(*at_.here.destination(position(), way));  // It may be given room.
    return const_cast<Medium&>(place);
  }

  /// Agents of all types. Past an edge there are none, and there is no room.
  std::uint32_t agent_count(const position_type& way = {})
    requires place_type<Medium>
  {
    look_on<Medium>();
    const auto [in, cell] = at_.here.locate(position(), way);
    return in != nullptr ? in->counts()[cell] : 0;
  }

  bool has_room(const position_type& way)
    requires place_type<Medium>
  {
    look_on<Medium>();
    const auto [in, cell] = at_.here.locate(position(), way);
    return in != nullptr && at_.here.room_in(*in, cell) != 0;
  }

  /// The address of a place, however far; nobody, past an edge.
  throng::address address_at(const position_type& way) const
    requires place_type<Medium>
  {
    return at_.here.address_at(position(), way);
  }

  /// Whether the runtime has anything to do when this handler returns.
  bool is_leaving() const { return at_.here.needs_runtime; }

protected:
  standpoint<position_type> at_;

private:
  template <class Agent>
  [[gnu::always_inline]] static auto& entry_of(survey<position_type>& in) {
    static_assert(std::is_same_v<typename Agent::medium, Medium>,
                  "those agents live on another type of place, or in another kind of space");
    return outlook<position_type>::find(in, species_of<Agent>());
  }

  template <class Agent, class... Fields>
  throng::address bear(const position_type& at, Fields&&... fields) {
    auto& agents = static_cast<herd<Agent>&>(*entry_of<Agent>(at_.here.live).agents);
    agents.newborns.push_back(make_behavior<Agent>(std::forward<Fields>(fields)...));
    const std::uint64_t id = at_.here.spawn(agents, at_.who, at);
    return {has_mailbox<Agent> ? id : 0};
  }

  template <class Agent>
  neighbor_list<Agent> agents_on(survey<position_type>& in, cell_id cell) {
    auto& of = entry_of<std::remove_const_t<Agent>>(in);
    const auto& index = in.index_of(of);
    const std::uint32_t head = index.heads()[cell];
    if (head == 0) return {at_.here, *of.agents};
    return {at_.here, *of.agents, position(), 1, [&](std::uint32_t* found, auto*) {
              found[0] = head;
              const std::size_t count = without_self(*of.agents, found, index.follow(found, 1));
              for (std::size_t nth = 0; !std::is_const_v<Agent> && nth != count; ++nth) {
                in.tallies.note_lent({of.agents->number, found[nth]});
              }
              return count;
            }};
  }

  std::size_t without_self(const crowd<position_type>& agents, std::uint32_t* found,
                           std::size_t count) const {
    if (agents.number != at_.who.kind) return count;
    return static_cast<std::size_t>(std::remove(found, found + count, at_.who.index) - found);
  }

  template <class Agent>
  auto& own(const neighbor<Agent>& other) const {
    if (other.agents_ != at_.here.live.entries[other.agents_->number].agents)
      throw_too_far_to_change();
    return *other.agents_;
  }
};

}  // namespace throng::detail
