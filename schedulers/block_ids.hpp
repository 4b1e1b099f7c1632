#pragma once

#include <cstdint>
#include <vector>

#include "throng/actors/errors.hpp"
#include "throng/schedulers/nursery.hpp"

namespace throng::detail {

/// Hands out block ids, none twice. Block 0 is the model function's.
class block_ids {
public:
  block_id peek() const { return next_; }

  /// Returns the first of `count` consecutive ids.
  block_id take(std::uint64_t count) {
    if (count > block_id_limit - next_) {
      throw resource_error("the model has more blocks than there are addresses for");
    }
    return std::exchange(next_, next_ + count);
  }

  void renew(id_lease& lease) {
    if (lease.left() >= id_lease::guaranteed) return;
    if (returned_.empty()) {
      lease.next = take(id_lease::length);
      lease.end = next_;
    } else {
      lease = returned_.back();
      returned_.pop_back();
    }
  }

  /// Takes back what a spent block has not used, so that blocks can come and go without end.
  void give_back(const id_lease& lease) {
    if (lease.left() >= id_lease::guaranteed) returned_.push_back(lease);
  }

private:
  block_id next_ = 1;
  std::vector<id_lease> returned_;
};

}  // namespace throng::detail
