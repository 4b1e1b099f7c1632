#pragma once

#include <mutex>
#include <vector>

#include "throng/schedulers/turn_report.hpp"
#include "throng/spaces/cluster.hpp"

namespace throng::detail {

/// Batches reports for each peer, and sends a batch as soon as it is worth a frame. Any thread may
/// add, and is held back while the links are full.
class shipping {
public:
  explicit shipping(cluster& spaces) : spaces_(spaces), docks_(spaces.size()) {}

  void add_news(const turn_report& report);
  void add_mail(unsigned peer, block_id source, const parcel& mail);
  void flush();

private:
  struct dock {
    std::mutex mutex;
    wire::Frame frame;
    std::size_t bytes = 0;
  };

  void load(unsigned peer, std::size_t bytes, const auto& put);
  void ship(unsigned peer);

  cluster& spaces_;
  std::vector<dock> docks_;
};

}  // namespace throng::detail
