#pragma once

#include <map>
#include <vector>

#include "throng/actors/address.hpp"
#include "throng/actors/parcel.hpp"

namespace throng::detail {

/// The blocks of one that migrants have become, by the addresses that they have kept.
class forwarding {
public:
  void add(address migrant, block_id block) { blocks_[migrant] = block; }
  void remove(address migrant) { blocks_.erase(migrant); }
  const std::map<address, block_id>& all() const { return blocks_; }

  /// Moves the mail of migrants into parcels for their own blocks, in the order sent.
  void readdress(std::vector<parcel>& parcels, const stower& overflow) const;

private:
  bool has_emigrants(block_id home) const;

  std::map<address, block_id> blocks_;
};

}  // namespace throng::detail
