#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <vector>

#include "throng/schedulers/forwarding.hpp"
#include "throng/schedulers/real_clock.hpp"
#include "throng/spaces/cluster.hpp"
#include "throng/spaces/real_time/echoes.hpp"
#include "throng/spaces/real_time/quiet_detector.hpp"

namespace throng::detail {

/// The real clock across spaces. A report is carried out as its turn ends, and what concerns
/// another space leaves at once as a frame of items. Nothing is agreed on, so a block never moves:
/// its id tells its space, and only its home knows where a migrant is.
class relay final : public clock, private courier {
public:
  relay(const rules& run, stage& blocks, workers& staff, cluster& spaces);

  /// Takes over from set-up, in which actors may have migrated already.
  void start(const forwarding& migrants, const totals& all);
  /// The whole run's, as of its last pause.
  const totals& counts() const { return counts_; }

  /// Between runs, takes mail that every space has been given alike.
  void post_between_runs(std::vector<parcel> mail);

  void run(std::optional<std::uint64_t> last) override;
  void stop() override { clock_.stop(); }
  std::uint64_t step() const override { return clock_.step(); }

private:
  /// A migrant whose home is here.
  struct emigrant {
    address actor;
    unsigned space;
    bool is_under_way = false;
    std::vector<parcel> held = {};
  };

  struct loss {
    /// Set once space 0 has expelled it.
    std::optional<std::string> cause;
    std::set<address> strays;
    std::set<unsigned> listed_by;
    bool is_announced = false;
    /// Blocks that were occupied then.
    std::set<block_id> untold;
    bool is_watched = false;
    /// Each space tells all whether it knows of a watcher. One may be migrating, so that is done
    /// once for each leg of its way, to its home and on from there, and once more.
    static constexpr unsigned rounds = 3;
    unsigned rounds_sent = 0;
    std::map<unsigned, unsigned> rounds_heard;
  };

  // relay.cpp
  void listen(const std::stop_token& stop);
  void pause();
  void throttle() override { spaces_.throttle(); }
  bool must_stop(bool asked_here) override;
  bool is_over() override;
  bool is_alive(unsigned space) const { return space == rank_ || spaces_.is_peer(space); }
  wire::Item& tell(unsigned space, bool is_work = true);
  /// `fill` writes the item that each space is told.
  void tell_peers(auto fill, bool is_work = true) {
    for (const unsigned peer : spaces_.peers()) fill(tell(peer, is_work));
  }
  /// This space too.
  void tell_all(auto fill) {
    fill(tell(rank_));
    tell_peers(fill);
  }
  bool holds_for_all(auto is_true_of) const {
    return is_true_of(rank_) && std::ranges::all_of(spaces_.peers(), is_true_of);
  }
  void flush();
  void take(unsigned sender, wire::Items& items);
  void take(unsigned sender, wire::Item& item);

  // relay_mail.cpp
  void conclude(resident& block, tick now) override;
  bool route(std::vector<parcel>& parcels);
  void deliver(std::vector<parcel>& parcels);
  void broadcast(const parcel& mail);
  void post(parcel mail);
  void release_held(block_id block);
  void tidy(resident& block);

  // relay_migration.cpp
  void take_departures(resident& block);
  void set_off(resident& migrant, std::uint32_t space);
  void pass_on(wire::Voyage& voyage);
  void welcome(const wire::Block& packed);
  void forward(emigrant& to, parcel mail);
  bool lingers(resident& migrant);

  // relay_losses.cpp
  void suspect(unsigned peer, const std::string& cause);
  void take_loss(unsigned sender, const wire::Item& item);
  void expel(const wire::Loss& news);
  void advance_losses();
  bool is_stray_block(block_id block) const;
  void seek_watchers(unsigned space, loss& lost);
  bool mourn(resident& block);

  const rules& rules_;
  stage& stage_;
  cluster& spaces_;
  unsigned rank_;
  real_clock clock_;
  totals counts_;

  // The clock's lock guards the rest.
  tick now_ = 0;
  bool is_halted_ = false;
  bool is_over_ = false;
  /// By space. Those for this one take the same way, without a link.
  std::vector<wire::Frame> outgoing_;
  quiet_detector quiet_;
  echoes echoes_;
  /// Mail for blocks that are either gone, or founded by a frame that is still on its way.
  std::unordered_map<block_id, std::vector<parcel>> unclaimed_;
  forwarding forwarding_;
  std::unordered_map<block_id, emigrant> emigrants_;
  /// Whether the home of each has stopped forwarding to it.
  std::unordered_map<block_id, bool> dead_migrants_;
  std::map<unsigned, loss> losses_;
};

}  // namespace throng::detail
