#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "throng/schedulers/nursery.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {

/// Hands out block ids, none twice. Block 0 is the model function's.
class block_ids {
public:
  block_ids() = default;
  explicit block_ids(block_id next) : next_(next) {}

  block_id peek() const { return next_; }
  const std::vector<id_lease>& returned() const { return returned_; }

  /// Returns the first of `count` consecutive ids.
  block_id take(std::uint64_t count) {
    if (count > end_ - next_) {
      throw resource_error("the model has more blocks than there are addresses for");
    }
    return std::exchange(next_, next_ + count);
  }

  id_lease lease() {
    if (returned_.empty()) return {take(id_lease::length), next_};
    const id_lease used = returned_.back();
    returned_.pop_back();
    return used;
  }

  /// Takes back what a spent block has not used, so that blocks can come and go without end.
  void give_back(const id_lease& lease) {
    if (!lease.is_low()) returned_.push_back(lease);
  }

  /// Keeps one of `parts` equal shares of what is left, for a space that goes on by itself.
  void keep_share(unsigned part, unsigned parts) {
    const block_id share = (end_ - next_) / parts;
    next_ += part * share;
    end_ = next_ + share;
    returned_.clear();
  }

private:
  block_id next_ = 1;
  block_id end_ = first_service_block;
  std::vector<id_lease> returned_;
};

}  // namespace throng::detail
