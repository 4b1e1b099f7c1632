#include "throng/schedulers/forwarding.hpp"

#include <functional>

namespace throng::detail {

bool forwarding::has_emigrants(block_id home) const {
  const auto first = blocks_.lower_bound(address_of(home, 0));
  return first != blocks_.end() && block_of(first->first) == home;
}

void forwarding::readdress(std::vector<parcel>& parcels, const stower& overflow) const {
  if (blocks_.empty()) return;
  const std::size_t count = parcels.size();
  for (std::size_t index = 0; index != count; ++index) {
    const block_id home = parcels[index].to();
    const mail_class kind = parcels[index].kind();
    if (!has_emigrants(home)) continue;
    const bool was_stowed = parcels[index].is_stowed();
    std::map<block_id, parcel> diverted;
    parcels[index].divert([&](const run_header&, const std::byte* record) -> parcel* {
      const auto seat = load_bytes<seat_id>(record);
      const auto moved = seat < seat_limit ? blocks_.find(address_of(home, seat)) : blocks_.end();
      if (moved == blocks_.end()) return nullptr;
      return &diverted.try_emplace(moved->second, moved->second, kind).first->second;
    });
    if (was_stowed) overflow(parcels[index]);
    for (auto& each : diverted) {
      if (was_stowed) overflow(each.second);
      parcels.push_back(std::move(each.second));
    }
  }
  std::erase_if(parcels, std::mem_fn(&parcel::empty));
}

}  // namespace throng::detail
