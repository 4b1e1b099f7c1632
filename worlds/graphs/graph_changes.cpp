#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "throng/actors/behavior_type.hpp"
#include "throng/support/errors.hpp"
#include "throng/worlds/graphs/graph_world.hpp"

// Adding and removing vertices and edges. Both ends of an edge hear of its changes in the same
// order, by sending shard and then as asked, and so come to the same result.
namespace throng::detail {
namespace {

/// For each shard with newborns: how many go to which shard.
using birth_plan = std::map<std::size_t, std::vector<std::pair<std::size_t, std::uint64_t>>>;

/// A newborn stays in its parent's shard if it can, and else goes to the first that has room.
birth_plan plan_births(const graph_world& whole) {
  auto counts = whole.collect([](const shard& each) {
    return std::pair<std::uint64_t, std::uint64_t>{each.newborns.size(), slot_limit - each.size()};
  });
  birth_plan plan;
  const auto seat = [&](std::size_t from, std::size_t to) {
    const std::uint64_t count = std::min(counts[from]->first, counts[to]->second);
    if (count != 0) plan[from].emplace_back(to, count);
    counts[from]->first -= count;
    counts[to]->second -= count;
  };
  for (std::size_t each = 0; each != counts.size(); ++each) seat(each, each);
  for (std::size_t from = 0, to = 0; from != counts.size();) {
    if (to == counts.size()) {
      throw resource_error(
          fmt::format("the graph has used up its room for {} vertices: raise its room_to_grow",
                      counts.size() * slot_limit));
    }
    seat(from, to);
    counts[from]->first == 0 ? ++from : ++to;
  }
  return plan;
}

void send_changes(desk& at, const birth_plan& births, const std::vector<bool>& is_changing) {
  shard& home = *at.home;
  at.spell_out_bulletin(is_changing);
  freight& lanes = at.runtime->cargo_out;
  lanes.send_whole(std::exchange(home.changes, {}));
  const std::vector<shard::newborn> newborns = std::exchange(home.newborns, {});
  if (newborns.empty()) return;
  for (auto next = newborns.begin(); auto [to, count] : births.at(home.number)) {
    byte_buffer& lane = lanes.lane_to(home.whole.block_of_tile(to));
    for (; count != 0; --count) append_encoded(lane, change_kind::birth, *next++);
  }
}

/// One shard's part in a round of changes.
class reshaping {
public:
  explicit reshaping(desk& at) : at_(at), home_(*at.home), kind_(home_.whole.kind()) {}

  void read(byte_reader in) {
    while (in.left != 0) {
      const auto what = decoded<change_kind>(in);
      if (what == change_kind::birth) {
        decode(in, newborns_.emplace_back());
      } else {
        read_change(what, in);
      }
    }
  }

  void apply() {
    home_.out.apply(std::exchange(out_, {}), kind_.edge_size, kind_.keeps_directions);
    home_.in.apply(std::exchange(in_, {}), 0);
    home_.forget_routes();
    if (!dead_.empty()) bury();
    if (!newborns_.empty()) seat_newborns();
  }

private:
  void read_change(change_kind what, byte_reader& in) {
    const auto slot = decoded<short_slot>(in);
    const auto other = decoded<vertex_ref>(in);
    if (what == change_kind::death) return dead_.push_back(slot);
    const bool is_out = what == change_kind::add_out || what == change_kind::remove_out;
    const bool adds = what == change_kind::add_out || what == change_kind::add_in;
    const std::byte* const value = adds ? in.take(is_out ? kind_.edge_size : 0) : nullptr;
    if (!home_.is_gone(slot)) return (is_out ? out_ : in_).push_back({slot, other, value});
    if (adds) cut_far_end(slot, other, is_out);
  }

  void cut_far_end(short_slot slot, vertex_ref other, bool is_out) {
    const bool enters = is_out && !home_.whole.is_symmetric();
    at_.write_change(enters ? change_kind::remove_in : change_kind::remove_out, other,
                     ref_to(home_.number, slot));
  }

  void bury() {
    const auto cut_all = [this](adjacency& edges, bool is_out) {
      std::vector<edge_change> cuts;
      for (const short_slot slot : dead_) {
        for (const vertex_ref other : edges.of(slot)) {
          cuts.push_back({slot, other, nullptr});
          cut_far_end(slot, other, is_out);
        }
      }
      edges.apply(std::move(cuts), is_out ? kind_.edge_size : 0);
    };
    cut_all(home_.out, true);
    if (!home_.whole.is_symmetric()) cut_all(home_.in, false);
    for (const auto& agents : home_.flocks) {
      for (std::size_t nth = 0; nth != agents->ids.size(); ++nth) {
        if (home_.is_gone(agents->slots[nth])) agents->ids[nth] = 0;
      }
      agents->close_ranks();
    }
  }

  void seat_newborns() {
    const slot_id first = home_.size();
    home_.vertices = at_.runtime->add_places(*kind_.type, static_cast<slot_id>(newborns_.size()));
    for (const auto& [id, fields] : newborns_) {
      byte_reader in{fields.data(), fields.size()};
      kind_.type->load(static_cast<std::byte*>(home_.vertices) + home_.size() * kind_.type->size, 1,
                       in);
      home_.ids.push_back(id);
    }
    home_.status.resize(home_.size(), vertex_status::awake);
    home_.out.add_vertices(newborns_.size());
    if (!home_.whole.is_symmetric()) home_.in.add_vertices(newborns_.size());
    if (kind_.initialize == nullptr) return;
    at_.close();
    desk::open(*at_.runtime, home_);
    kind_.initialize(at_, first);
  }

  desk& at_;
  shard& home_;
  const vertex_kind& kind_;
  std::vector<edge_change> out_;
  std::vector<edge_change> in_;
  std::vector<short_slot> dead_;
  std::vector<shard::newborn> newborns_;
};

}  // namespace

std::vector<bool> graph_world::shards_about_to_change() {
  by_tile<std::vector<block_id>> receivers(tile_count());
  run_phase_on_few(shard::has_changes, [&](ground& home, host&, auto) {
    const auto& own = static_cast<const shard&>(home);
    std::vector<block_id>& all = receivers[own.number].emplace();
    for (const shipment::part& each : own.changes.parts) all.push_back(each.to);
  });
  share(receivers);
  std::vector<bool> is_changing(tile_count());
  for (const auto& some : receivers) {
    if (!some) continue;
    for (const block_id block : *some) is_changing[block - first_block()] = true;
  }
  return is_changing;
}

void graph_world::reshape() {
  constexpr unsigned pending = shard::has_changes | shard::has_newborns;
  unsigned generation = 0;
  for (unsigned news = 0; ((news = read_news()) & pending) != 0;) {
    require_few_generations(generation++);
    const birth_plan births = (news & shard::has_newborns) != 0 ? plan_births(*this) : birth_plan{};
    const std::vector<bool> is_changing = shards_about_to_change();
    run_phase_on_few(pending | shard::has_mail, [&](ground& home, host& runtime, auto) {
      at_desk(home, runtime, [&](desk& at) { send_changes(at, births, is_changing); });
    });
    deliver();
    run_phase_on_few(0, [](ground& home, host& runtime, std::span<const cargo> received) {
      at_desk(home, runtime, [&](desk& at) {
        shipment at_hand = shipment::of(received);
        reshaping round{at};
        round.read({at_hand.bytes.data(), at_hand.bytes.size()});
        round.apply();
      });
    });
  }
}

}  // namespace throng::detail
