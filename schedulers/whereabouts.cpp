#include "throng/schedulers/whereabouts.hpp"

#include <algorithm>
#include <map>

namespace throng::detail {

void whereabouts::note(seat_id agent, address seat) {
  if (seats_[agent]) {
    seats_.take(agent);
    --count_;
  }
  if (seat) {
    seats_.insert(agent, seat);
    ++count_;
  }
}

void whereabouts::keep(const run_header& run, const std::byte* record, mail_class kind) {
  parcel one{0, kind};
  one.append(run, record);
  kept_[load_bytes<seat_id>(record)].post(std::move(one));
}

void whereabouts::release(seat_id agent, tick now, std::vector<parcel>& due,
                          const stower& overflow) {
  auto kept = kept_.extract(agent);
  if (!kept) return;
  std::ranges::move(kept.mapped().take_control(), std::back_inserter(due));
  kept.mapped().take_step(now, due, overflow);
}

void whereabouts::route(mailbox& mail, tick now, std::vector<parcel>& forwarded,
                        const stower& overflow) {
  const auto is_news = [](const run_header& run) { return run.type == &state_type_of<resettled>; };
  // What has been kept is older than all else, so it comes first.
  std::vector<parcel> due;
  std::vector<parcel> control = mail.take_control();
  for (const parcel& each : control) {
    each.for_each_record([&](const run_header& run, const std::byte* record) {
      if (!is_news(run)) return;
      const auto agent = load_bytes<seat_id>(record);
      byte_reader content = content_of(run, record);
      note(agent, decoded<resettled>(content).seat);
      release(agent, now, due, overflow);
    });
  }
  seats_.thin_out();

  std::ranges::move(control, std::back_inserter(due));
  mail.take_step(now, due, overflow);
  std::map<std::pair<block_id, mail_class>, parcel> by_tile;
  std::size_t loose = 0;
  for (parcel& taken : due) {
    const parcel each = std::move(taken);
    parcel kept{each.to(), each.kind()};
    each.for_each_record([&](const run_header& run, const std::byte* record) {
      if (is_news(run)) return;
      const address seat = seats_[load_bytes<seat_id>(record)];
      if (!seat) return kept.append(run, record);
      if (seat == at_the_door) return keep(run, record, each.kind());
      const block_id tile = block_of(seat);
      parcel& onward = by_tile.try_emplace({tile, each.kind()}, tile, each.kind()).first->second;
      onward.append_for(seat_of(seat), run, record);
    });
    if (each.is_stowed()) overflow(kept);
    mail.post(std::move(kept));
    loose += each.size();
    if (loose < flood_bytes) continue;
    for (auto& full : std::exchange(by_tile, {})) {
      overflow(forwarded.emplace_back(std::move(full.second)));
    }
    loose = 0;
  }
  for (auto& each : by_tile) forwarded.push_back(std::move(each.second));
}

void whereabouts::save(block_image& image) {
  seats_.for_each([&](slot_id agent, address seat) {
    image.put(true, agent, seat);
    if (seat != at_the_door) return;
    image.put(kept_.contains(agent));
    if (kept_.contains(agent)) kept_[agent].save(image);
  });
  image.put(false);
}

void whereabouts::load(image_reader& image) {
  while (image.get<bool>()) {
    const auto agent = image.get_seat();
    note(agent, image.get<address>());
    if (seats_[agent] == at_the_door && image.get<bool>()) kept_[agent].load(image);
  }
}

}  // namespace throng::detail
