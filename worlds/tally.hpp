#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/worlds/cell_counts.hpp"
#include "throng/worlds/crowd.hpp"

namespace throng {

/// How many agents have a trait, `[true]`, and how many lack it, `[false]`.
class tally {
public:
  explicit tally(std::uint64_t marks) : marks_(marks) {}

  std::int32_t operator[](bool has_trait) const {
    return static_cast<std::int32_t>(marks_ >> (32U * unsigned{has_trait}));
  }
  std::int32_t total() const { return (*this)[true] + (*this)[false]; }

private:
  std::uint64_t marks_;
};

namespace detail {

/// Works out a trait for a range of agents. Its address is the trait's identity.
template <class Position>
using trait_reader = void (*)(const crowd<Position>&, agent_index first, agent_index end,
                              std::uint8_t* answers);

/// The tally of one trait on each place of an area. Its two counts share a word, so that adding up
/// a neighborhood takes one addition a place, however many agents there are.
template <class Position>
class tally_board {
public:
  void build(const crowd<Position>& agents, const area<Position>& bounds,
             trait_reader<Position> read) {
    agents_ = &agents;
    read_ = read;
    bounds_ = bounds;
    answers_.resize(agents.size());
    read(agents, 0, agents.size(), answers_.data());
    cells_.start(bounds.cell_count(), agents.size());
    agents.for_each_living([this, box = bounds](agent_index agent, const Position& at) {
      cells_.add(box.cell_of(at), mark_of(agent));
    });
  }
  void clear() { cells_.clear(); }

  trait_reader<Position> trait() const { return read_; }
  std::uint32_t crowd_number() const { return agents_->number; }

  const std::uint64_t* marks() const { return cells_.data(); }
  std::uint64_t marks_around(cell_id cell, std::span<const std::ptrdiff_t> steps) const {
    const std::uint64_t* const center = cells_.data() + cell;
    const std::ptrdiff_t* step = steps.data();
    std::uint64_t marks = 0;
    for (std::size_t fours = steps.size() / 4; fours != 0; --fours, step += 4) {
      marks += center[step[0]] + center[step[1]] + center[step[2]] + center[step[3]];
      asm("" : "+r"(marks));  // Gathering these into vectors is slower.
    }
    for (std::size_t rest = steps.size() % 4; rest != 0; --rest) marks += center[*step++];
    return marks;
  }

  /// What an agent adds to its cell.
  std::uint64_t mark_of(agent_index agent) const {
    return std::uint64_t{1} << (32U * answers_[agent]);
  }

  /// For the crowd's last agent, who is new. It lacks the trait until it is reviewed.
  void add(agent_index agent, const Position& at) {
    answers_.push_back(0);
    enter(agent, at);
  }
  void move(agent_index agent, const Position& from, const Position& to) {
    leave(agent, from);
    enter(agent, to);
  }
  void leave(agent_index agent, const Position& at) {
    cells_.subtract(bounds_.cell_of(at), mark_of(agent));
  }

  /// For an agent whose fields may have changed.
  void review(agent_index agent) {
    const crowd<Position>& agents = *agents_;
    std::uint8_t answer = 0;
    read_(agents, agent, agent + 1, &answer);
    if (answer == answers_[agent] || agents.ids[agent] == 0) return;
    leave(agent, agents.positions[agent]);
    answers_[agent] = answer;
    enter(agent, agents.positions[agent]);
  }

private:
  void enter(agent_index agent, const Position& at) {
    cells_.add(bounds_.cell_of(at), mark_of(agent));
  }

  const crowd<Position>* agents_ = nullptr;
  trait_reader<Position> read_ = nullptr;
  area<Position> bounds_;
  std::vector<std::uint8_t> answers_;
  cell_counts<std::uint64_t> cells_;
};

}  // namespace detail
}  // namespace throng
