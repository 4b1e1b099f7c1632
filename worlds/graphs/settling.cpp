#include "throng/worlds/graphs/settling.hpp"

#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>

#include "throng/support/errors.hpp"

namespace throng::detail {

void settling::place(const scattered& where) const {
  if (whole_.is_hollow()) return;
  const auto living = whole_.collect([](const shard& each) { return each.living_places(); });
  std::uint64_t room = 0;
  for (const auto& part : living) room += *part;
  if (room == 0 && where.count != 0) throw input_error("a graph with no vertices takes no agents");

  whole_.require_room_for(kind_, where.count);
  dealer lots{where.count, room, false, whole_.shared_key()};
  std::vector<std::uint64_t> counts;
  for (const auto& part : living) counts.push_back(*part == 0 ? 0 : lots.deal(*part));
  const std::uint64_t key = whole_.shared_key();
  settle(counts, true, [&](const shard& home, auto put) {
    generator random{combine(key, home.number), 0};
    for (std::uint64_t left = counts[home.number]; left != 0;) {
      const slot_id slot = random.below(home.size());
      if (home.is_gone(slot)) continue;
      put(slot);
      --left;
    }
  });
}

void settling::place(const placed_at<vertex_ref>& where) const {
  if (whole_.is_hollow()) return;
  std::vector<std::vector<std::uint64_t>> by_shard(whole_.tile_count());
  for (std::uint64_t nth = 0; nth != where.positions.size(); ++nth) {
    const shard_number number = shard_of(where.positions[nth]);
    if (number >= by_shard.size()) throw input_error("an agent is placed at no vertex");
    by_shard[number].push_back(nth);
  }
  const std::uint64_t key = whole_.shared_key();
  const auto send_all = [&](desk& at) {
    for (const std::uint64_t nth : by_shard[at.home->number]) {
      const slot_id slot = slot_of(where.positions[nth]);
      if (at.home->is_gone(slot)) throw input_error("an agent is placed at no vertex");
      newcomer one{at.home->label(slot), nth, nullptr, key};
      send_(at, at.home->agent_ids.take(*at.runtime), one);
    }
  };
  whole_.call_agents(send_all, true);
}

void settling::place(counter agents_on) const {
  if (whole_.is_hollow()) return;
  const auto count_on = [&](const shard& home, slot_id slot) {
    const double count = home.is_gone(slot) ? 0 : agents_on(home, slot);
    if (count >= 0 && count < 0x1p32 && count == std::floor(count)) {
      return static_cast<std::uint64_t>(count);
    }
    throw input_error(
        fmt::format("vertex {} cannot have {} agents", home.label(slot).text(), count));
  };
  std::vector<std::uint64_t> counts;
  for (const auto& part : whole_.collect([&](const shard& home) {
         std::uint64_t count = 0;
         for (slot_id slot = 0; slot != home.size(); ++slot) count += count_on(home, slot);
         return count;
       })) {
    counts.push_back(*part);
  }
  whole_.require_room_for(kind_, std::reduce(counts.begin(), counts.end()));
  settle(counts, false, [&](const shard& home, auto put) {
    for (slot_id slot = 0; slot != home.size(); ++slot) {
      for (std::uint64_t left = count_on(home, slot); left != 0; --left) put(slot);
    }
  });
}

void settling::settle(std::span<const std::uint64_t> counts, bool shuffles,
                      function_ref<void(const shard&, function_ref<void(slot_id)>)> deal) const {
  std::vector<std::uint64_t> firsts(counts.size());
  std::exclusive_scan(counts.begin(), counts.end(), firsts.begin(), std::uint64_t{0});
  const std::uint64_t total = firsts.back() + counts.back();
  if (total == 0) return;
  const permutation shuffle{total, whole_.shared_key()};
  const std::uint64_t key = whole_.shared_key();
  const auto send_all = [&](desk& at) {
    std::uint64_t nth = firsts[at.home->number];
    deal(*at.home, [&](slot_id slot) {
      newcomer one{at.home->label(slot), nth++, shuffles ? &shuffle : nullptr, key};
      send_(at, at.home->agent_ids.take(*at.runtime), one);
    });
  };
  whole_.call_agents(send_all, true);
}

}  // namespace throng::detail
