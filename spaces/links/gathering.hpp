#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "throng/spaces/links/mesh.hpp"

namespace throng::detail::links {

/// Lets `join` read as the protocol runs, one wait after another. Any wait throws once a peer is
/// lost, patience is over or the job's `give_up` says so.
class gathering {
public:
  explicit gathering(const job& wanted);

  /// For the mesh, which must not use it after this is gone.
  mesh::observer observer();
  /// For the coordinator's judge, which outlasts this. Only the loop may touch the set.
  std::shared_ptr<std::set<unsigned>> ranks_taken() const { return ranks_taken_; }

  /// Waits for a packet of that kind from that peer.
  Packet await(unsigned peer, Packet::KindCase kind);
  /// Tries until somebody listens there.
  descriptor dial(unsigned peer, const endpoint& where);
  /// Once this space is linked to all, others may start and end before it hears of the start. Their
  /// ends are events of the run.
  void heed_only_coordinator();

  void name(unsigned space, const Process& process);
  bool knows_all(unsigned size);
  /// By rank.
  std::vector<std::string> names(unsigned size);

private:
  using clock = std::chrono::steady_clock;

  void check(const std::function<std::string()>& what_is_missing);
  void check_ends();
  void free_rank(unsigned peer, const ending& end);
  std::string describe_wait(unsigned peer, Packet::KindCase kind) const;
  std::string name_of(unsigned space) const;

  const job& job_;
  const clock::time_point began_ = clock::now();
  const std::shared_ptr<std::set<unsigned>> ranks_taken_ =
      std::make_shared<std::set<unsigned>>(std::set{0U});

  std::mutex mutex_;
  std::condition_variable news_;
  std::map<std::pair<unsigned, Packet::KindCase>, Packet> packets_;
  /// In order, since the first is the cause of the rest.
  std::vector<std::pair<unsigned, ending>> ends_;
  std::map<unsigned, Process> processes_;
  bool only_coordinator_ = false;
};

}  // namespace throng::detail::links
