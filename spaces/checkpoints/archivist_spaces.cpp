#include <algorithm>

#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/spaces/checkpoints/archivist.hpp"
#include "throng/spaces/cluster.hpp"

// What each space contributes to a checkpoint: its caps, and its parts. These go to space 0 in
// rounds, so that no more is under way than it has asked for.
namespace throng::detail {
namespace {

constexpr std::size_t bytes_per_round = std::size_t{1} << 20;

/// Ends a round, and returns whether another follows.
bool end_round(cluster& spaces, bool is_for_more, const cluster::frame_handler& take = {}) {
  wire::Marker ours;
  ours.set_handed_in(is_for_more);
  const std::vector<wire::Marker> all = spaces.gather(std::move(ours), take);
  return all.front().handed_in() &&
         std::ranges::any_of(std::span{all}.subspan(1), &wire::Marker::handed_in);
}

void save_cap(saved::Space::Cap& cap, std::uint64_t given, const gauge& in_force) {
  cap.set_given(given);
  cap.set_in_force(in_force.read());
}

/// A cap that an actor has set gives way only to one that is given anew.
std::uint64_t resumed_cap(const saved::Space::Cap& cap, std::uint64_t given) {
  const bool is_new = given != 0 && given != cap.given();
  return is_new || cap.in_force() == cap.given() ? given : cap.in_force();
}

}  // namespace

std::vector<saved::Space> archivist::gather_spaces() {
  saved::Space ours;
  save_cap(*ours.mutable_max_live(), home_.options().max_live, home_.meters_.max_live);
  save_cap(*ours.mutable_max_memory(), home_.options().max_memory, home_.meters_.max_memory);
  if (const doorkeeper* door = home_.door()) ours.set_turned_back(door->turned_back());
  std::vector<saved::Space> all;
  for (const std::string& each : home_.share(ours.SerializeAsString())) {
    if (!all.emplace_back().ParseFromString(each)) throw_damaged_bytes();
  }
  return all;
}

void archivist::restore_space() {
  const auto& all = recalled_->manifest.spaces();
  const auto count = static_cast<unsigned>(all.size());
  if (count == 0) throw_damaged_bytes();
  const saved::Space& ours = all[static_cast<int>(home_.rules_.space % count)];
  home_.meters_.max_live.set(resumed_cap(ours.max_live(), home_.options().max_live));
  home_.meters_.max_memory.set(resumed_cap(ours.max_memory(), home_.options().max_memory));
  home_.stage_.settle();
  // On another layout the queues are others.
  if (doorkeeper* door = home_.door(); door != nullptr && count == home_.space_count()) {
    door->restore_turned_back(ours.turned_back());
  }
}

void archivist::hand_in_parts() {
  cluster& spaces = *home_.spaces_;
  bool is_wanted = true;
  std::size_t bytes = 0;
  const auto hand_in = [&](const part_label& label, const block_image& image) {
    if (!is_wanted) return;
    spaces.send(0, frame_of(label, image));
    bytes += image.bytes.size();
    if (bytes < bytes_per_round) return;
    bytes = 0;
    is_wanted = end_round(spaces, true);
  };
  for (resident* each : home_.stage_.residents()) {
    if (!is_wanted) return;
    home_.stage_.parking().hold(*each, access::read,
                                [&] { save_parts(each->state, home_.rules_.overflow, hand_in); });
  }
  save_queue(hand_in);
  while (is_wanted) is_wanted = end_round(spaces, false);
}

void archivist::collect_parts(function_ref<bool()> wants_more, part_taker take) {
  const auto take_frame = [&](const wire::Frame& frame) {
    unpack_part(frame, home_.stage_.map(), take);
  };
  while (end_round(*home_.spaces_, wants_more(), take_frame)) {
  }
}

}  // namespace throng::detail
