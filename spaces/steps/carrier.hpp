#pragma once

#include <deque>
#include <string>
#include <vector>

#include "throng/schedulers/stage.hpp"
#include "throng/spaces/cluster.hpp"

namespace throng::detail {

/// Takes cargo from the tiles that have sent it to those that it is for, in all spaces at once.
class carrier {
public:
  carrier(stage& blocks, cluster& spaces) : stage_(blocks), spaces_(spaces) {}

  /// The heads of cargo that `is_mail` count in the share of messages that stay in their space.
  void deliver(block_range senders, bool is_mail);
  /// What was delivered has been read.
  void release();

private:
  /// What is gathering for one other space.
  struct consignment {
    wire::Frame frame;
    std::size_t bytes = 0;
  };

  static void pack(const cargo& content, block_id to, bool repeats, consignment& load);
  void ship(unsigned peer, consignment& load);
  void receive(wire::Frame& frame);

  stage& stage_;
  cluster& spaces_;
  std::vector<resident*> senders_;
  /// What delivered cargo points into.
  std::vector<byte_buffer> local_;
  std::deque<std::string> remote_;
};

}  // namespace throng::detail
