#include "examples/layout/vertices.hpp"

#include <algorithm>

#include "examples/layout/packing.hpp"

using namespace throng;

namespace examples::drawing {
namespace {

/// Mails the neighbors of a vertex that are in other blocks, and tells whether it has any.
bool tell_abroad(const block& all, std::uint32_t one, const letter& news) {
  auto self = all.at(one);
  bool has_told = false;
  for (const vertex_ref other : self.neighbors()) {
    if (all.holds(other)) continue;
    self.send(other, news);
    has_told = true;
  }
  return has_told;
}

/// The vertices of the block, part by part.
std::vector<std::vector<std::uint32_t>> parts_in(const block& all) {
  std::vector<std::vector<std::uint32_t>> parts;
  by_head<std::size_t> numbers;
  for (std::uint32_t one = 0; one != all.size(); ++one) {
    const auto [entry, is_new] = numbers.try_emplace(all[one].leader, parts.size());
    if (is_new) parts.emplace_back();
    parts[entry->second].push_back(one);
  }
  return parts;
}

level finest_level(const block& all, std::span<const std::uint32_t> members) {
  std::vector<node_name> abroad;
  for (const std::uint32_t one : members) {
    for (const letter& each : all.mail(one)) abroad.push_back(std::get<node_name>(each));
  }
  level made;
  made.set_ghosts(abroad);
  // The mail is in the order of its senders, as the edges are.
  auto next_abroad = abroad.begin();
  const auto first_ghost = static_cast<std::uint32_t>(members.size());
  for (const std::uint32_t one : members) {
    for (const vertex_ref other : all.at(one).neighbors()) {
      made.links.push_back({all.holds(other) ? all[block::index_of(other)].name.node
                                             : first_ghost + made.rank_of(*next_abroad++)});
    }
    made.add_node(1);
  }
  made.find_borders();
  return made;
}

/// Components that are drawn within a block, on their way to becoming one part.
class crate {
public:
  void add(const block& all, std::span<const std::uint32_t> members, level drawn) {
    if (!head_) head_ = all[members.front()].name.head;
    chance random = random_for(all.at(members.front()).random().bits());
    draw_alone(drawn, random);
    const std::uint32_t first = contents_.size();
    for (const std::uint32_t one : members) all[one].name = {head_, first + all[one].name.node};
    contents_.append(drawn, [first](std::uint32_t node) { return first + node; });
    contents_.spots.insert(contents_.spots.end(), drawn.spots.begin(), drawn.spots.end());
    frames_.push_back(frame_of(silhouette{drawn}));
    ends_.push_back(contents_.size());
  }

  void close(const block& all) && {
    if (!head_) return;
    pack(frames_);
    for (std::size_t nth = 0, node = 0; nth != frames_.size(); ++nth) {
      for (; node != ends_[nth]; ++node)
        contents_.spots[node] = frames_[nth](contents_.spots[node]);
    }
    part& made = all[block::index_of(head_)].kept.emplace_back();
    made.levels.push_back(std::move(contents_));
    made.now = part::stage::drawn;
  }

private:
  vertex_ref head_;
  level contents_;
  std::vector<frame> frames_;
  std::vector<std::uint32_t> ends_;
};

}  // namespace

void elect_leaders(const block& all, aggregator<sum_of<std::uint64_t>> told) {
  std::vector<std::pair<vertex_ref, std::uint32_t>> offers;
  for (const std::uint32_t one : all.due()) {
    vertex_ref least = all.at(one).ref();
    for (const letter& each : all.mail(one)) least = std::min(least, std::get<vertex_ref>(each));
    if (least < all[one].leader) offers.emplace_back(least, one);
    // One stays awake, for the block to have its turns.
    if (one != 0) all.at(one).vote_to_halt();
  }
  // With the least first, no vertex changes its mind twice.
  std::ranges::sort(offers);
  std::vector<std::uint32_t> flood;
  for (const auto& [leader, start] : offers) {
    for (flood.push_back(start); !flood.empty();) {
      const std::uint32_t one = flood.back();
      flood.pop_back();
      if (all[one].leader <= leader) continue;
      all[one].leader = leader;
      if (tell_abroad(all, one, leader)) told.add(1);
      for (const vertex_ref other : all.at(one).neighbors()) {
        if (all.holds(other)) flood.push_back(block::index_of(other));
      }
    }
  }
}

void name_nodes(const block& all) {
  for (const auto& members : parts_in(all)) {
    const vertex_ref head = all.at(members.front()).ref();
    for (std::uint32_t node = 0; const std::uint32_t one : members) {
      all[one].name = {head, node++};
      tell_abroad(all, one, all[one].name);
    }
  }
}

void found_parts(const block& all, aggregator<by_component<notice>> notices) {
  for (const std::uint32_t one : all.due()) all.at(one).vote_to_halt();
  crate local;
  for (const auto& members : parts_in(all)) {
    level finest = finest_level(all, members);
    if (finest.ghosts.empty()) {
      local.add(all, members, std::move(finest));
      continue;
    }
    particle& head = all[members.front()];
    (*notices)[head.leader].whole = totals::of(finest);
    head.kept.emplace_back().levels.push_back(std::move(finest));
    all.at(members.front()).wake();
  }
  std::move(local).close(all);
}

}  // namespace examples::drawing
