#include "throng/schedulers/parking/bundles.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace throng::detail {

std::size_t loose_bytes_of(std::span<const parcel> parcels) {
  std::size_t total = 0;
  for (const parcel& mail : parcels) total += mail.loose_bytes();
  return total;
}

void stow_in_bundles(std::vector<parcel>& parcels, const stower& disk) {
  // A larger parcel lies by itself, and is posted without being read.
  constexpr std::size_t most_bundled = parcel_size / 8;
  std::vector<parcel> done;
  for (auto first = parcels.begin(); first != parcels.end();) {
    auto end = first;
    for (std::size_t size = 0; end != parcels.end() && size < parcel_size; size += end++->size()) {
      if (end->is_stowed() || end->size() > most_bundled) break;
    }
    if (end != first) {
      done.push_back(parcel::bundle({std::exchange(first, end), end}, disk));
    } else {
      if (!first->is_stowed()) first->stow(disk.write(first->runs()));
      done.push_back(std::move(*first++));
    }
  }
  parcels = std::move(done);
}

bool open_bundles(std::vector<parcel>& parcels) {
  if (std::ranges::find(parcels, mail_class::bundle, &parcel::kind) == parcels.end()) return false;
  for (parcel& mail : std::exchange(parcels, {})) {
    if (mail.kind() == mail_class::bundle) {
      std::ranges::move(mail.unbundle(), std::back_inserter(parcels));
    } else {
      parcels.push_back(std::move(mail));
    }
  }
  return true;
}

}  // namespace throng::detail
