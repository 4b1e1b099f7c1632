#pragma once

#include <functional>
#include <list>
#include <memory>
#include <string>

#include "throng/spaces/links/peer_link.hpp"

namespace throng::detail::links {

/// Answers a caller's first packet.
using judge = std::function<Verdict(const Packet& first)>;

/// A listening port, and the callers that are not admitted. On the loop.
class door {
public:
  using admit_handler =
      std::function<void(unsigned rank, std::unique_ptr<peer_link> link, const Packet& first)>;

  door(event_loop& loop, descriptor listener, const job& wanted, judge decide,
       admit_handler on_admit);

private:
  struct caller {
    std::unique_ptr<peer_link> link;
    endpoint from;
    bool refused = false;
  };
  using place = std::list<caller>::iterator;

  void accept();
  void rest(bool resting);
  void answer(place who, const Packet& first);
  void note_refusal(caller& who, const std::string& reason) const;

  event_loop& loop_;
  const job& job_;
  judge decide_;
  admit_handler on_admit_;
  watch listener_;
  ticker end_of_rest_;
  std::list<caller> callers_;
};

}  // namespace throng::detail::links
