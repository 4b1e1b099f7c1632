#pragma once

#include <functional>
#include <map>
#include <utility>
#include <variant>

#include "examples/layout/forces.hpp"
#include "examples/layout/level.hpp"

namespace examples::drawing {

template <class T>
using by_head = std::map<throng::vertex_ref, T>;

/// Vertices send each other the first two, and parts the others.
using letter = std::variant<throng::vertex_ref, node_name, std::vector<lineage>, by_head<level>,
                            std::vector<spot>>;

/// What the parts of one component post in one step, for all of them to read in the next.
struct notice {
  totals whole = {};
  by_head<mass_tree> trees = {};
  THRONG_STATE(notice, whole, trees)

  void operator+=(const notice& more) {
    whole += more.whole;
    trees.insert(more.trees.begin(), more.trees.end());
  }
};

/// One superstep, as a part sees it.
struct turn {
  throng::vertex_ref head;
  /// The head of the component's first part.
  throng::vertex_ref leader;
  /// In the order of its senders.
  std::span<const std::reference_wrapper<const letter>> mail;
  const notice& posted;
  chance random;

  std::vector<std::pair<throng::vertex_ref, letter>> to_send = {};
  notice to_post = {};
};

/// The share of a component that one block holds. Its first vertex is its *head*, which keeps it
/// and takes its mail. All parts of a component go through the same stages in step.
struct part {
  enum class stage : std::uint8_t {
    judging,
    contracting,
    sketching,
    awaiting_sketch,
    relaxing,
    unfolding,
    drawn
  };

  /// From the finest to the one in hand.
  std::vector<level> levels = {};
  stage now = stage::judging;
  /// The component's nodes when it was last judged, if it has been.
  std::uint64_t nodes_before = 0;
  /// Whether coarsening went all the way, as no level lay flat.
  bool is_coarsest = false;
  relaxation motion = {};
  THRONG_STATE(part, levels, now, nodes_before, is_coarsest, motion)

  /// Where a node of the finest level lies by now: with its cluster, or else not at a number.
  spot spot_of(std::uint32_t node) const;

  void advance(turn& step) { now = next_stage(step); }

private:
  stage next_stage(turn& step);
  stage begin_coarsening(turn& step);
  stage begin_relaxing(turn& step);
  void show_spots(turn& step) const;
};

/// All stages at once, for a component that lies in one block. Tells whether it lay flat.
bool draw_alone(level& whole, chance& random, std::uint64_t nodes_before = 0);

}  // namespace examples::drawing
