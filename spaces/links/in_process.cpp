#include "throng/spaces/links/in_process.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include <fmt/format.h>

#include "throng/actors/random.hpp"
#include "throng/spaces/links/event_queue.hpp"

namespace throng {
namespace {

using clock = detail::event_queue::clock;
using event = network::event;

/// All links of one job.
class switchboard {
public:
  switchboard(unsigned size, const link_faults& faults)
      : faults_(faults), queues_(size), lanes_(std::size_t{size} * size) {
    if (faults.cut_within == 0 || size < 2) return;
    auto random = random_for(faults.seed);
    const unsigned from = random.below(size);
    const unsigned to = (from + 1 + random.below(size - 1)) % size;
    lane_of(from, to).cut_at = 1 + random.below(faults.cut_within);
  }

  unsigned size() const { return static_cast<unsigned>(queues_.size()); }
  detail::event_queue& queue_of(unsigned space) { return queues_[space]; }

  void send(unsigned from, unsigned to, std::string frame) {
    const std::scoped_lock lock(mutex_);
    lane& way = lane_of(from, to);
    if (++way.frames == way.cut_at) cut_both_ways(from, to);
    deliver(from, to, event::frame, std::move(frame));
  }

  void cut(unsigned one, unsigned other) {
    const std::scoped_lock lock(mutex_);
    cut_both_ways(one, other);
  }

  void leave(unsigned space) {
    const std::scoped_lock lock(mutex_);
    for (unsigned peer = 0; peer < size(); ++peer) {
      if (peer == space) continue;
      deliver(space, peer, event::left, {});
      lane_of(peer, space).ended = true;
    }
  }

private:
  /// One direction of a link.
  struct lane {
    std::uint64_t frames = 0;
    std::uint64_t cut_at = 0;
    clock::time_point last_due;
    bool ended = false;
  };

  lane& lane_of(unsigned from, unsigned to) {
    if (to >= size() || to == from) {
      throw std::out_of_range(fmt::format("space {} has no link to space {}", from, to));
    }
    return lanes_[std::size_t{from} * size() + to];
  }

  void cut_both_ways(unsigned one, unsigned other) {
    deliver(one, other, event::lost, "the link was cut");
    deliver(other, one, event::lost, "the link was cut");
  }

  void deliver(unsigned from, unsigned to, event::kind_type kind, std::string bytes) {
    lane& way = lane_of(from, to);
    if (way.ended) return;
    way.ended = kind != event::frame;
    const std::chrono::microseconds jitter{
        random_for(faults_.seed, from, to, way.frames).between(0, faults_.jitter.count())};
    if (const auto delay = faults_.latency + jitter; delay.count() > 0) {
      way.last_due = std::max(way.last_due, clock::now() + delay);
    }
    queues_[to].push({kind, from, std::move(bytes)}, way.last_due);
  }

  link_faults faults_;
  std::vector<detail::event_queue> queues_;
  std::mutex mutex_;
  std::vector<lane> lanes_;
};

class in_process_network final : public network {
public:
  in_process_network(std::shared_ptr<switchboard> board, unsigned rank)
      : board_(std::move(board)), rank_(rank) {}
  ~in_process_network() override { board_->leave(rank_); }

  unsigned rank() const override { return rank_; }
  unsigned size() const override { return board_->size(); }
  std::string name_of(unsigned space) const override { return fmt::format("space {}", space); }

  void send(unsigned peer, std::string frame) override {
    board_->send(rank_, peer, std::move(frame));
  }
  // A frame is with its receiver as soon as it is sent, so no link has a queue.
  void throttle() override {}
  event receive() override { return board_->queue_of(rank_).pop(); }
  void interrupt() override { board_->queue_of(rank_).push({event::interrupted, rank_}); }
  void drop(unsigned peer) override { board_->cut(rank_, peer); }

private:
  std::shared_ptr<switchboard> board_;
  unsigned rank_;
};

}  // namespace

std::vector<std::shared_ptr<network>> in_process_networks(unsigned size, link_faults faults) {
  const auto board = std::make_shared<switchboard>(size, faults);
  std::vector<std::shared_ptr<network>> networks(size);
  for (unsigned rank = 0; rank < size; ++rank) {
    networks[rank] = std::make_shared<in_process_network>(board, rank);
  }
  return networks;
}

}  // namespace throng
