#include "throng/spaces/real_time/quiet_detector.hpp"

#include <algorithm>
#include <utility>

namespace throng::detail {

quiet_detector::quiet_detector(unsigned rank, unsigned spaces) : rank_(rank), reports_(spaces) {
  counts_.mutable_sent()->Resize(static_cast<int>(spaces), 0);
  counts_.mutable_received()->Resize(static_cast<int>(spaces), 0);
}

void quiet_detector::count_sent(unsigned peer) {
  ++counts_.mutable_sent()->mutable_data()[peer];
  is_reported_ = false;
}

void quiet_detector::count_received(unsigned peer) {
  ++counts_.mutable_received()->mutable_data()[peer];
  is_reported_ = false;
}

void quiet_detector::restart() {
  is_reported_ = false;
  std::ranges::fill(reports_, std::nullopt);
}

std::optional<wire::Idle> quiet_detector::report() {
  return std::exchange(is_reported_, true) ? std::nullopt : std::optional{counts_};
}

bool quiet_detector::is_quiet(std::span<const unsigned> peers) {
  if (!std::ranges::all_of(peers, [this](unsigned peer) { return reports_[peer].has_value(); })) {
    return false;
  }
  reports_[rank_] = counts_;
  const auto is_empty = [this](unsigned from, unsigned to) {
    return reports_[from]->sent(static_cast<int>(to)) ==
           reports_[to]->received(static_cast<int>(from));
  };
  return std::ranges::all_of(peers, [&](unsigned from) {
    return is_empty(from, rank_) && is_empty(rank_, from) &&
           std::ranges::all_of(peers, [&](unsigned to) { return is_empty(from, to); });
  });
}

}  // namespace throng::detail
