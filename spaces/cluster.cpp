#include "throng/spaces/cluster.hpp"

#include <limits>
#include <tuple>

#include <fmt/format.h>

#include "throng/spaces/loss_error.hpp"
#include "throng/spaces/wire.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

void throw_first_mishap(const std::vector<wire::Marker>& markers) {
  const auto order = [](const wire::Marker& each) {
    return std::tuple{!each.has_mishap(), each.mishap().phase(), each.mishap().block()};
  };
  const wire::Marker& first = *std::ranges::min_element(markers, {}, order);
  if (first.has_mishap()) std::rethrow_exception(unpack(first.mishap().failure()));
}

}  // namespace

cluster::cluster(std::shared_ptr<network> links, gauges& meters)
    : links_(std::move(links)),
      meters_(meters),
      rank_(links_ ? links_->rank() : 0),
      backlogs_(links_ ? links_->size() : 1) {
  for (unsigned space = 0; space != size(); ++space) {
    if (space != rank_) peers_.push_back(space);
  }
}

void cluster::send(unsigned peer, const wire::Frame& frame) {
  const std::size_t size = frame.ByteSizeLong();
  if (size > std::numeric_limits<int>::max()) {
    throw resource_error("a block, or the mail of one turn, is too large to send: over 2 GiB");
  }
  meters_.bytes_sent.fetch_add(size, std::memory_order_relaxed);
  links_->send(peer, frame.SerializeAsString());
}

void cluster::throttle() {
  if (links_) links_->throttle();
}

std::optional<cluster::tidings> cluster::receive() {
  for (;;) {
    network::event event = links_->receive();
    if (event.kind == network::event::interrupted) return std::nullopt;
    if (!is_peer(event.peer)) continue;
    tidings got{event.peer, {}};
    if (event.kind == network::event::lost) {
      got.loss = fmt::format("{} is lost: {}", links_->name_of(event.peer), event.bytes);
    } else if (event.kind == network::event::left) {
      got.frame.mutable_marker()->set_leave(true);
    } else if (!got.frame.ParseFromString(event.bytes)) {
      throw run_error(fmt::format("{} sent a damaged frame", links_->name_of(event.peer)));
    }
    if (got.frame.has_abort()) std::rethrow_exception(unpack(got.frame.abort()));
    return got;
  }
}

void cluster::await_frame() {
  const auto start = std::chrono::steady_clock::now();
  auto got = receive();
  waited_ += std::chrono::steady_clock::now() - start;
  if (!got) return;
  if (!got->loss) return backlogs_[got->peer].push_back(std::move(got->frame));
  if (!defers_losses_ || got->peer == 0) throw loss_error(*got->loss);
  deferred_losses_.emplace(got->peer, *got->loss);
}

bool cluster::is_passed_over(unsigned peer) const {
  const auto loss = deferred_losses_.find(peer);
  if (loss != deferred_losses_.end() && !defers_losses_) throw loss_error(loss->second);
  return loss != deferred_losses_.end();
}

std::optional<wire::Frame> cluster::take(unsigned peer) {
  if (backlogs_[peer].empty()) return std::nullopt;
  wire::Frame frame = std::move(backlogs_[peer].front());
  backlogs_[peer].pop_front();
  return frame;
}

bool cluster::serves(unsigned peer, const wire::Frame& frame) {
  if (!frame.has_fetch()) return false;
  wire::Frame answer;
  *answer.mutable_fetched() = server_(frame.fetch());
  send(peer, answer);
  return true;
}

std::vector<wire::Marker> cluster::gather(wire::Marker mine, const frame_handler& handle) {
  wire::Frame sent;
  *sent.mutable_marker() = std::move(mine);
  for (const unsigned peer : peers_) send(peer, sent);
  return await_markers(std::move(*sent.mutable_marker()), handle);
}

std::vector<std::string> cluster::hand_in(std::string ours) {
  wire::Frame sent;
  sent.mutable_marker()->set_value(std::move(ours));
  for (const unsigned peer : peers_) {
    if (peer != 0) sent.mutable_marker()->set_value("");
    send(peer, sent);
  }
  std::vector<std::string> values;
  for (wire::Marker& each : await_markers(std::move(*sent.mutable_marker()), {})) {
    values.push_back(std::move(*each.mutable_value()));
  }
  return values;
}

std::vector<wire::Marker> cluster::await_markers(wire::Marker mine, const frame_handler& handle) {
  std::vector<wire::Marker> markers(size());
  const auto has_answered = [&](unsigned peer) {
    while (auto frame = take(peer)) {
      if (!frame->has_marker()) {
        if (!serves(peer, *frame) && handle) handle(*frame);
        continue;
      }
      const bool has_mishap = mine.has_mishap() || frame->marker().has_mishap();
      if (frame->marker().call_case() != mine.call_case() && !has_mishap) {
        const std::string name = links_->name_of(peer);
        if (frame->marker().has_leave())
          throw loss_error(name + " has ended its run before the others");
        throw run_error(name + " makes other calls than this space does");
      }
      markers[peer] = std::move(*frame->mutable_marker());
      return true;
    }
    return is_passed_over(peer);
  };
  for (auto awaited = peers_; std::erase_if(awaited, has_answered), !awaited.empty();) {
    await_frame();
  }
  markers[rank_] = std::move(mine);
  throw_first_mishap(markers);
  return markers;
}

void cluster::barrier() {
  wire::Marker marker;
  marker.set_barrier(true);
  gather(std::move(marker));
}

wire::Fetched cluster::fetch(unsigned peer, const wire::Fetch& wanted) {
  wire::Frame question;
  *question.mutable_fetch() = wanted;
  send(peer, question);
  for (auto& backlog = backlogs_[peer];; await_frame()) {
    // Two spaces may be reading each other.
    for (const unsigned other : peers_) {
      std::erase_if(backlogs_[other], [&](const auto& frame) { return serves(other, frame); });
    }
    const auto answer = std::ranges::find_if(backlog, &wire::Frame::has_fetched);
    wire::Fetched fetched;
    if (answer != backlog.end()) {
      fetched = std::move(*answer->mutable_fetched());
      backlog.erase(answer);
    } else if (is_passed_over(peer)) {
      fetched.set_next(wanted.end());
    } else {
      continue;
    }
    return fetched;
  }
}

std::optional<cluster::tidings> cluster::listen() {
  for (;;) {
    for (const unsigned peer : peers_) {
      if (backlogs_[peer].empty() || backlogs_[peer].front().has_marker()) continue;
      return tidings{peer, *take(peer)};
    }
    if (!deferred_losses_.empty()) {
      const auto loss = deferred_losses_.extract(deferred_losses_.begin());
      return tidings{loss.key(), {}, loss.mapped()};
    }
    auto got = receive();
    if (!got || got->loss) return got;
    if (got->frame.marker().has_leave()) {
      return tidings{got->peer, {}, links_->name_of(got->peer) + " has left in mid-run"};
    }
    backlogs_[got->peer].push_back(std::move(got->frame));
  }
}

void cluster::interrupt() { links_->interrupt(); }

void cluster::expel(unsigned peer) {
  std::erase(peers_, peer);
  backlogs_[peer].clear();
  deferred_losses_.erase(peer);
  links_->drop(peer);
}

void cluster::fail_together(const std::exception_ptr& error, std::uint64_t phase, block_id block) {
  if (!peers_.empty()) {
    wire::Marker marker;
    marker.mutable_mishap()->set_phase(phase);
    marker.mutable_mishap()->set_block(block);
    *marker.mutable_mishap()->mutable_failure() = pack(error);
    gather(std::move(marker));
  }
  std::rethrow_exception(error);
}

void cluster::abort(const std::exception_ptr& error) noexcept try {
  if (std::exchange(aborted_, true)) return;
  wire::Frame frame;
  *frame.mutable_abort() = pack(error);
  for (const unsigned peer : peers_) send(peer, frame);
} catch (...) {  // NOLINT(bugprone-empty-catch): the others will see this space leave.
}

void cluster::leave() noexcept try {
  if (aborted_) return;
  wire::Marker marker;
  marker.set_leave(true);
  gather(std::move(marker));
} catch (...) {  // NOLINT(bugprone-empty-catch): whoever still needs this space reports it.
}

}  // namespace throng::detail
