#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "throng/spaces/network.hpp"

namespace throng::detail {

/// Links that serve one simulation after another. However the last has ended, and though a peer
/// begin the next sooner, each gets only the frames that were meant for it.
class rounds final : public network {
public:
  explicit rounds(std::shared_ptr<network> links);

  /// Every space calls this between two simulations.
  void begin_next();

  unsigned rank() const override { return links_->rank(); }
  unsigned size() const override { return links_->size(); }
  std::string name_of(unsigned space) const override { return links_->name_of(space); }
  void send(unsigned peer, std::string frame) override { links_->send(peer, std::move(frame)); }
  void throttle() override { links_->throttle(); }
  event receive() override;
  void spill_into(const std::string& folder) override { links_->spill_into(folder); }
  void interrupt() override { links_->interrupt(); }
  void drop(unsigned peer) override { links_->drop(peer); }

private:
  std::shared_ptr<network> links_;
  std::uint64_t round_ = 0;
  /// By peer, the round of its next frame.
  std::vector<std::uint64_t> reached_;
  std::deque<std::pair<std::uint64_t, event>> early_;
};

}  // namespace throng::detail
