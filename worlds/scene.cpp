#include "throng/worlds/scene.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/support/errors.hpp"
#include "throng/worlds/world.hpp"

namespace throng::detail {

template <class Position>
scene<Position>& scene<Position>::open(host& runtime, tile<Position>& home) {
  scene& opened = runtime.workspace_of<scene>(&home.whole);
  runtime.setting = &opened;
  home.guests.begin_turn();
  // Here and not in `close`, which a handler that throws never reaches.
  opened.has_sequels = opened.needs_runtime = opened.has_births_ = opened.is_starting_ = false;
  opened.unstarted_.clear();
  opened.vacancies_.clear();
  opened.is_listed_.clear();
  opened.enter(runtime, home);
  return opened;
}

template <class Position>
void scene<Position>::close() {
  if (has_sequels) finish_handler({});
  start_newborns();
  this->leave();
}

template <class Position>
void scene<Position>::start_newborns() {
  if (std::exchange(is_starting_, true)) return;
  for (unsigned generation = 0; !unstarted_.empty(); ++generation) {
    require_few_generations(generation);
    for (const inhabitant_ref who : std::exchange(unstarted_, {})) {
      crowd<Position>& agents = *this->home->crowds[who.kind];
      agents.kind->initialize(*this, agents, who.index);
    }
  }
  is_starting_ = false;
}

template <class Position>
std::span<const agent_index> scene<Position>::shuffled(std::size_t count) {
  if (order_.size() < count + lookahead) order_.resize(count + count / 8 + lookahead);
  std::fill_n(order_.data() + count, lookahead, 0);
  const std::span order{order_.data(), count};
  // Complemented, to keep these draws apart from the agents' own.
  shuffle_numbers(order, combine(~this->runtime->chance_key, this->home->number));
  return order;
}

template <class Position>
std::span<const agent_index> scene<Position>::take_next(
    std::span<const agent_index>& order, [[maybe_unused]] const crowd<Position>& agents) {
  constexpr cell_id most_cached_cells = 1 << 20;
  constexpr std::size_t few = 4;
  constexpr double most_rows = 4;
  static_assert(3 * few <= lookahead);
  if constexpr (on_grid<Position>) {
    if (this->live.bounds.cell_count() > most_cached_cells && order.size() > few) {
      this->live.prefetch(agents, {order.data() + few, few},
                          static_cast<int>(std::clamp(declared_reach, 1.0, most_rows)),
                          this->home->whole.places().type->size);
      return std::exchange(order, order.subspan(few)).first(few);
    }
  }
  return std::exchange(order, {});
}

template <class Position>
void scene<Position>::move(crowd<Position>& agents, agent_index agent, passed<Position> from,
                           passed<Position> way) {
  if (agents.ids[agent] == 0) return;
  const std::optional<Position> to = this->destination(from, way);
  if (!to) {
    if (agents.is_moving) agents.destinations[agent] = agents.positions[agent];
    return refuse({agents.number, agent}, {refusal::past_edge});
  }

  if (!this->is_sequential) {
    agents.start_moving();
    agents.targets = agents.destinations.data();
    agents.targets[agent] = *to;
    if (!this->live.bounds.holds(*to)) agents.leavers.push_back(agent);
    return;
  }
  const Position left = agents.positions[agent];
  if (*to == left) return;
  if (!this->admits(*to)) return refuse({agents.number, agent}, {refusal::full});
  if (this->live.follows(agents)) {
    this->live.note_moved(agents, agent, *to);
    note_vacancy(left);
  } else {
    agents.targets = agents.positions.data();
  }
  agents.positions[agent] = *to;
}

template <class Position>
void scene<Position>::move_to_empty_place(crowd<Position>& agents, agent_index agent,
                                          std::uint64_t chance) {
  if constexpr (on_grid<Position>) {
    if (agents.ids[agent] == 0) return;
    if (!this->is_sequential) {
      agents.start_moving();
      agents.destinations[agent][0] = seeking;
      this->home->has_seekers = true;
    } else if (const auto cell = draw_empty_place(chance)) {
      move(agents, agent, this->live.bounds.position_of(*cell), {});
    } else {
      refuse({agents.number, agent}, {refusal::no_empty_place});
    }
  }
}

// Trying places at random needs no list, and seldom takes long.
template <class Position>
[[gnu::always_inline]] inline std::optional<cell_id> scene<Position>::draw_empty_place(
    std::uint64_t chance) {
  constexpr unsigned most_tries = 64;
  generator random{chance, 0};
  const cell_id cells = this->home->place_count();
  if (is_listed_.empty()) {
    for (unsigned tries = 0; tries != most_tries; ++tries) {
      if (const cell_id cell = random.below(cells); this->is_vacant(cell)) return cell;
    }
    is_listed_.resize(cells);
    for (cell_id cell = 0; cell != cells; ++cell) {
      is_listed_[cell] = this->is_vacant(cell);
      if (is_listed_[cell]) vacancies_.push_back(cell);
    }
  }
  while (!vacancies_.empty()) {
    const cell_id cell =
        std::exchange(vacancies_[random.below(vacancies_.size())], vacancies_.back());
    vacancies_.pop_back();
    is_listed_[cell] = false;
    if (this->is_vacant(cell)) return cell;
  }
  return std::nullopt;
}

template <class Position>
void scene<Position>::note_vacancy([[maybe_unused]] const Position& at) {
  if constexpr (on_grid<Position>) {
    if (is_listed_.empty()) return;
    const cell_id cell = this->live.bounds.cell_of(at);
    if (!is_listed_[cell]) vacancies_.push_back(cell);
    is_listed_[cell] = true;
  }
}

template <class Position>
void scene<Position>::log_birth(const crowd<Position>& agents) {
  const auto& [id, at, parent] = agents.births.back();
  const std::string newborn = fmt::format("{} as {}", to_string(address{id}), agents.kind->name());
  if (parent.kind == inhabitant_ref::places) {
    this->runtime->log(activity::spawn, this->runtime->address_in(parent.index),
                       this->home->whole.places().type->name(), newborn);
  } else {
    const crowd<Position>& parents = *this->home->crowds[parent.kind];
    this->runtime->log(activity::spawn, {parents.ids[parent.index]}, parents.kind->name(), newborn);
  }
}

template <class Position>
void scene<Position>::kill(crowd<Position>& agents, agent_index agent, seat_id killer) {
  if (agents.ids[agent] == 0) return;
  if (this->runtime->logs_lives && agents.seats.empty()) {
    this->runtime->log(activity::kill, {agents.ids[agent]}, agents.kind->name(), "");
  }
  remove(agents, agent);
  if (agents.seats.empty()) return;
  has_sequels = needs_runtime = true;
  if (agents.seats[agent] == killer) {
    this->runtime->kill();
  } else {
    this->runtime->condemn(agents.seats[agent]);
  }
}

template <class Position>
void scene<Position>::remove(crowd<Position>& agents, agent_index agent) {
  if (agents.ids[agent] == 0) return;
  if (this->live.follows(agents)) {
    this->live.note_removed(agents, agent);
    note_vacancy(agents.positions[agent]);
  }
  agents.mark_gone(agent);
  // Its handler may go on, and only `move` knows that the dead stay where they are.
  if (this->is_sequential) agents.targets = nullptr;
}

template <class Position>
void scene<Position>::admit(crowd<Position>& agents, std::uint64_t id, const Position& at,
                            byte_reader* luggage) {
  const agent_index agent = agents.add(id, at);
  if (agents.targets != nullptr) {
    agents.targets = this->is_sequential ? agents.positions.data() : nullptr;
  }
  if (this->live.follows(agents)) this->live.note_added(agents, agent);
  const species<Position>& kind = *agents.kind;
  if (luggage == nullptr && kind.initialize != nullptr)
    unstarted_.push_back({agents.number, agent});
  if (kind.stand_in == nullptr) return;
  const seat_id seat = this->home->guests.admit({{id}, {agents.number, agent}});
  agents.seats.push_back(seat);
  if (luggage == nullptr) {
    this->runtime->seat_newborn(kind.stand_in(), seat);
  } else {
    this->runtime->seat_arrival(kind.stand_in(), seat, *luggage);
  }
}

template <class Position>
void scene<Position>::land_births(crowd<Position>& agents) {
  const species<Position>& kind = *agents.kind;
  if (this->is_sequential && !this->limits_agents() && !this->live.follows(agents) &&
      kind.initialize == nullptr && kind.stand_in == nullptr) {
    agents.adopt_all();
    if (agents.targets != nullptr) agents.targets = agents.positions.data();
    return;
  }
  for (std::size_t nth = 0; nth != agents.births.size(); ++nth) {
    const auto& [id, at, parent] = agents.births[nth];
    if (id == 0) continue;
    if (this->is_sequential && !this->admits(at)) {
      refuse(parent, {refusal::full, true});
    } else {
      admit(agents, id, at);
      agents.adopt_newborn(nth);
    }
  }
  agents.forget_births();
}

// A newborn waits until here since adding it may move the agent whose handler runs.
template <class Position>
void scene<Position>::finish_handler(inhabitant_ref who) {
  has_sequels = needs_runtime = false;
  // Under the policy `admit` it waits for `manage_all`, even in a sequential world.
  if (std::exchange(has_births_, false) && this->home->whole.door() == nullptr) {
    for (const auto& each : this->live.entries) {
      if (!each.agents->births.empty()) land_births(*each.agents);
    }
  }
  if (this->live.tallies.is_in_use()) this->live.tallies.note_turn(who);
}

template <class Position>
void scene<Position>::conclude(inhabitant_ref who, seat_id seat) {
  const bool tells_runtime = needs_runtime || this->runtime->waiting != 0;
  finish_handler(who);
  if (tells_runtime) this->runtime->conclude(seat);
  if (!unstarted_.empty()) start_newborns();
}

template <class Position>
void scene<Position>::conclude(const crowd<Position>& agents, agent_index agent) {
  conclude({agents.number, agent}, agents.seats.empty() ? seatless : agents.seats[agent]);
}

template <class Position>
void scene<Position>::fail(inhabitant_ref who, std::uint64_t id) {
  const tile<Position>& here = *this->home;
  const auto stop = [&](address actor, const std::string& name, const Position& at) {
    throw run_error(fmt::format("seed {}, step {}, actor {} ({}) at {}: {}", this->runtime->seed,
                                this->runtime->step, to_string(actor), name,
                                here.whole.land().describe(at), cause_of_failure()));
  };
  if (who.kind == inhabitant_ref::places) {
    if constexpr (on_grid<Position>) {
      stop(this->runtime->address_in(who.index), here.whole.places().type->name(),
           here.bounds.position_of(who.index));
    }
  }
  const crowd<Position>& agents = *here.crowds[who.kind];
  if (agents.seats.empty()) stop({id}, agents.kind->name(), agents.positions[who.index]);
  this->runtime->fail(agents.seats[who.index]);
  start_newborns();
}

THRONG_FOR_ALL_POSITIONS(scene)

}  // namespace throng::detail
