#include <algorithm>
#include <atomic>
#include <thread>

#include "throng/cli/launch/addresses.hpp"
#include "throng/cli/launch/batch_system.hpp"
#include "throng/cli/launch/job_folder.hpp"
#include "throng/cli/launch/role.hpp"

namespace throng::cli {
namespace {

class batch final : public role {
public:
  batch(const std::string& program, const deployment& where, const batch_task& task)
      : role(program),
        listen_(where.listen),
        place_(task.place),
        folder_(*where.job_dir, task.job) {}
  ~batch() override { withdraw(); }

  bool is_first() const override { return place_.rank == 0; }
  bool is_alone() const override { return false; }
  void withdraw() noexcept override { folder_.withdraw(); }

  /// A task that is bound to cores of its own has had its share already.
  unsigned cores() const override {
    return std::min(role::cores(), std::thread::hardware_concurrency() / place_.on_machine);
  }

  std::shared_ptr<network> join(job wanted) override {
    wanted.on_loss = [this, pass_on = wanted.on_loss](unsigned peer, const std::string& cause) {
      if (peer == 0) has_lost_first_ = true;
      pass_on(peer, cause);
    };
    std::shared_ptr<network> links = is_first() ? invite(wanted) : accept_invitation(wanted);
    has_joined_ = true;
    return links;
  }

private:
  std::shared_ptr<network> invite(job& wanted) {
    invitation card{.place = place_};
    if (wanted.transport == transport_kind::tls) card.keys = credentials::make();
    card.fill_in(wanted);
    wanted.host = listen_.value_or(place_.is_one_machine() ? loopback : "");
    wanted.on_listening = [&](std::uint16_t port) {
      card.coordinator = {host_to_dial(wanted.host), port};
      folder_.leave(card);
    };
    std::shared_ptr<network> links = throng::join(wanted);
    withdraw();
    return links;
  }

  /// The first invitation found may be that of an earlier job, which rank 0 has yet to replace.
  std::shared_ptr<network> accept_invitation(job& wanted) {
    for (;;) {
      invitation card = folder_.await(wanted.patience);
      const auto is_replaced = [this, tried = to_bytes(card)] {
        const std::optional<invitation> latest = folder_.find();
        return latest && to_bytes(*latest) != tried;
      };
      card.place = place_;
      card.fill_in(wanted);
      wanted.give_up = [is_replaced] {
        return is_replaced() ? std::optional<std::string>("the invitation is stale") : std::nullopt;
      };
      try {
        return throng::join(wanted);
      } catch (const std::runtime_error&) {
        if (!is_replaced()) throw;
      }
    }
  }

  /// All ranks share one standard error, and all that have joined fail alike.
  void tell(const failure& fault) override {
    if (is_first() || !has_joined_ || has_lost_first_) role::tell(fault);
  }

  std::optional<std::string> listen_;
  seat place_;
  job_folder folder_;
  std::atomic<bool> has_joined_ = false;
  std::atomic<bool> has_lost_first_ = false;
};

}  // namespace

std::unique_ptr<role> batch_role(const std::string& program, const deployment& where) {
  return std::make_unique<batch>(program, where, this_batch_task());
}

}  // namespace throng::cli
