#include "throng/spaces/steps/shipping.hpp"

#include "throng/spaces/wire.hpp"

namespace throng::detail {
namespace {

/// Large enough to pay for a frame, and small enough to leave early in a step.
constexpr std::size_t batch_bytes = std::size_t{256} << 10;

}  // namespace

void shipping::load(unsigned peer, std::size_t bytes, const auto& put) {
  dock& at = docks_[peer];
  {
    const std::scoped_lock lock{at.mutex};
    put(*at.frame.mutable_reports()->mutable_reports());
    at.bytes += bytes;
    if (at.bytes < batch_bytes) return;
    ship(peer);
  }
  spaces_.throttle();
}

void shipping::add_news(const turn_report& report) {
  const wire::Report news = pack_news(report);
  const std::size_t bytes = news.ByteSizeLong();
  for (const unsigned peer : spaces_.peers()) {
    load(peer, bytes, [&](auto& reports) { *reports.Add() = news; });
  }
}

void shipping::add_mail(unsigned peer, block_id source, const parcel& mail) {
  wire::Parcel packed = pack(mail);
  load(peer, packed.runs().size(), [&](auto& reports) {
    if (reports.empty() || reports.rbegin()->source() != source) reports.Add()->set_source(source);
    *reports.rbegin()->add_parcels() = std::move(packed);
  });
}

void shipping::flush() {
  for (const unsigned peer : spaces_.peers()) {
    if (docks_[peer].frame.has_reports()) ship(peer);
  }
}

void shipping::ship(unsigned peer) {
  spaces_.send(peer, docks_[peer].frame);
  docks_[peer].frame.Clear();
  docks_[peer].bytes = 0;
}

}  // namespace throng::detail
