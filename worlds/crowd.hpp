#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "throng/actors/address.hpp"
#include "throng/actors/behavior_type.hpp"
#include "throng/actors/bytes.hpp"
#include "throng/worlds/inhabitants.hpp"

namespace throng::detail {

template <class Position>
class crowd;
template <class Position>
class scene;

/// Where an agent lies in its crowd, until the next `manage_all`.
using agent_index = std::uint32_t;

/// An agent or a place of a tile.
struct inhabitant_ref {
  static constexpr std::uint32_t places = std::numeric_limits<std::uint32_t>::max();

  /// The number of its crowd.
  std::uint32_t kind = places;
  std::uint32_t index = 0;
  THRONG_STATE(inhabitant_ref, kind, index)
};

/// The run-time face of a type of agent. Its address is the type's identity.
template <class Position>
struct species {
  std::string (*name)();
  type_schema (*schema)();
  std::size_t size;
  number_lister numbers;
  std::unique_ptr<crowd<Position>> (*make_crowd)();
  /// What takes its seat in a block; null if it has no mailbox.
  const behavior_type& (*stand_in)() = nullptr;
  /// Null if it has no such handler.
  void (*initialize)(scene<Position>&, crowd<Position>&, agent_index) = nullptr;
};

/// The agents of one type on one tile, a column for each thing that is known of them. Their fields
/// are the one column that is left to a subclass.
template <class Position>
class crowd {
public:
  /// An agent that was spawned and has not landed. Its id is 0 once it never will, here.
  struct birth {
    std::uint64_t id = 0;
    Position at = {};
    inhabitant_ref parent = {};
    THRONG_STATE(birth, id, at, parent)
  };

  virtual ~crowd() = default;

  const species<Position>* kind = nullptr;
  /// Among the crowds of its tile.
  std::uint32_t number = 0;

  /// 0 marks the dead, and those who have left.
  std::vector<std::uint64_t> ids;
  std::vector<Position> positions;
  /// Empty unless the type has a mailbox.
  std::vector<seat_id> seats;

  // What waits for `manage_all`.
  std::vector<agent_index> gone;
  std::vector<birth> births;
  /// Whether `destinations` is in use. It then has an entry for each agent.
  bool is_moving = false;
  std::vector<Position> destinations;
  /// Those whose destination may be in another tile.
  std::vector<agent_index> leavers;

  /// Where a handler may simply write a move within the tile. Null if there is more to do.
  Position* targets = nullptr;

  agent_index size() const { return static_cast<agent_index>(ids.size()); }
  std::uint64_t living() const { return ids.size() - gone.size(); }
  std::uint64_t footprint() const {
    return ids.capacity() * (sizeof(std::uint64_t) + sizeof(Position) + kind->size) +
           destinations.capacity() * sizeof(Position) +
           births.capacity() * (sizeof(birth) + kind->size);
  }
  bool has_changes() const { return is_moving || !gone.empty() || !births.empty(); }

  /// Calls `visit(agent, position)`.
  [[gnu::always_inline]] void for_each_living(const auto& visit) const {
    const Position* const at = positions.data();
    const std::uint64_t* const id = gone.empty() ? nullptr : ids.data();
    for (agent_index agent = 0, end = size(); agent != end; ++agent) {
      if (id == nullptr || id[agent] != 0) visit(agent, at[agent]);
    }
  }

  void reserve(std::size_t count);
  void reserve_births();
  /// Adds an agent but for its fields, which must be added next.
  [[gnu::flatten]] agent_index add(std::uint64_t id, const Position& at) {
    if (ids.size() == ids.capacity()) reserve(ids.size() + ids.size() / 8 + 64);
    ids.push_back(id);
    positions.push_back(at);
    return size() - 1;
  }
  [[gnu::flatten]] void mark_gone(agent_index agent) {
    ids[agent] = 0;
    gone.push_back(agent);
  }
  void start_moving();

  /// Becomes a copy of another's agents.
  void assign(const crowd& other);
  void save(byte_buffer& out) const;
  void load(byte_reader& in);

  /// Those of the first agent, which the others follow.
  virtual const void* first_fields() const = 0;
  /// Fills the gaps that `gone` lists with agents from the end.
  virtual void close_ranks() = 0;
  virtual void tell(agent_index agent, refusal why) = 0;
  virtual void save_fields(agent_index agent, byte_buffer& out) const = 0;
  virtual void save_newborn(std::size_t nth, byte_buffer& out) const = 0;
  // These two add the fields of one agent.
  virtual void load_fields(byte_reader& in) = 0;
  virtual void adopt_newborn(std::size_t nth) = 0;
  virtual void forget_births() = 0;
  /// Adds all newborns, where nothing can refuse them and nobody need hear of them.
  virtual void adopt_all() = 0;

protected:
  /// If nearly all have left, or a travelling swarm would hold its peak in every tile on its way.
  /// Returns whether it has.
  bool give_back_room();

  virtual void reserve_fields(std::size_t count) = 0;
  virtual void assign_fields(const crowd& other) = 0;
  virtual void save_all_fields(byte_buffer& out) const = 0;
  virtual void load_all_fields(byte_reader& in) = 0;
};

}  // namespace throng::detail
