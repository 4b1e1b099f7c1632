// Multilevel force-directed drawing. Each component is coarsened until it is small, sketched, and
// then unfolded level by level under springs and repulsion. This file holds the master's schedule.

#include "examples/graph_input.hpp"
#include "examples/layout/packing.hpp"
#include "examples/layout/vertices.hpp"
#include "examples/models.hpp"

using namespace throng;

namespace examples::drawing {
namespace {

enum class phase : std::uint8_t { electing, naming, founding, drawing, packing, done };

using notice_board = remembered<by_head<notice>>;

void advance_parts(const block& all, aggregator<by_component<notice>> notices,
                   const notice_board& board) {
  static const notice blank;
  for (const std::uint32_t one : all.due()) {
    particle& head = all[one];
    auto self = all.at(one);
    const auto posted = board.value().find(head.leader);
    turn step{self.ref(), head.leader, all.mail(one),
              posted == board.value().end() ? blank : posted->second,
              random_for(self.random().bits())};
    head.kept.front().advance(step);
    for (const auto& [to, content] : step.to_send) self.send(to, content);
    (*notices)[head.leader] = std::move(step.to_post);
    if (head.kept.front().now == part::stage::drawn) self.vote_to_halt();
  }
}

void measure(particle& one, vertex_context<particle>& self,
             aggregator<by_component<silhouette>> shapes) {
  if (one.kept.empty()) return;
  (*shapes)[one.leader] = silhouette{one.kept.front().levels.front()};
  self.wake();
}

by_head<frame> side_by_side(const by_head<silhouette>& shapes) {
  std::vector<frame> frames;
  for (const auto& [leader, shape] : shapes) frames.push_back(frame_of(shape));
  pack(frames);
  by_head<frame> by_leader;
  for (auto next = frames.begin(); const auto& [leader, shape] : shapes)
    by_leader[leader] = *next++;
  return by_leader;
}

void move_into_frames(const block& all, const by_head<frame>& frames) {
  const auto spots_at = [&](std::uint32_t head) -> auto& {
    return all[head].kept.front().levels.front().spots;
  };
  for (const std::uint32_t head : all.due()) {
    std::ranges::transform(spots_at(head), spots_at(head).begin(), frames.at(all[head].leader));
    all.at(head).vote_to_halt();
  }
  for (std::uint32_t one = 0; one != all.size(); ++one) {
    const auto [head, node] = all[one].name;
    all[one].at = spots_at(block::index_of(head))[node];
  }
}

spot spot_so_far(std::span<const particle> all, std::size_t one) {
  const auto [head, node] = all[one].name;
  if (!head || !std::isnan(all[one].at.x)) return all[one].at;
  const std::vector<part>& kept = all[block::index_of(head)].kept;
  return kept.empty() ? nowhere : kept.front().spot_of(node);
}

/// Runs one superstep, and returns the phase of the next.
phase run(phase now, const graph<particle>& g, const notice_board& board) {
  switch (now) {
    case phase::electing:
      return g.superstep_by_block<&elect_leaders>(aggregate<sum_of<std::uint64_t>>) == 0
                 ? phase::naming
                 : phase::electing;
    case phase::naming:
      g.superstep_by_block<&name_nodes>();
      return phase::founding;
    case phase::founding:
      *board = g.superstep_by_block<&found_parts>(aggregate<by_component<notice>>);
      return phase::drawing;
    case phase::drawing:
      *board = g.superstep_by_block<&advance_parts>(aggregate<by_component<notice>>, board);
      return board->empty() ? phase::packing : phase::drawing;
    case phase::packing:
      g.superstep_by_block<&move_into_frames>(
          side_by_side(g.call_all<&measure>(aggregate<by_component<silhouette>>)));
      break;
    case phase::done:
      break;
  }
  return phase::done;
}

}  // namespace
}  // namespace examples::drawing

void examples::layout(model& m) {
  using namespace drawing;
  const auto g = load_graph<particle>(m);
  const auto now = m.remember("phase", phase::electing);
  const auto board = m.remember("notices", by_head<notice>{});
  m.each_step([=] { *now = run(*now, g, board); });
  m.stop_when([=] { return *now == phase::done; });

  m.position_by<particle>(spot_so_far);
  m.result("drawing", [=] { return *now == phase::done ? "finished" : "unfinished"; });
  m.output("vertices.csv", g, column{"x", [](const particle& one) { return one.at.x; }},
           column{"y", [](const particle& one) { return one.at.y; }});
  m.output("layout.png", [=](const std::string& path) { write_picture(path, g); });
}
